/** Lets the arrow keys, Home and End choose among the buttons of a group, which is one stop for Tab. */
export function chooseByArrows(group: HTMLElement, selector: string, choose: (index: number) => void): void {
  const buttons = (): HTMLElement[] => [...group.querySelectorAll<HTMLElement>(selector)];
  group.addEventListener("keydown", (event) => {
    const at = buttons().findIndex((each) => each === event.target);
    const last = buttons().length - 1;
    const targets: Record<string, number | undefined> = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last };
    const target = targets[event.key];
    if (at < 0 || target === undefined || event.altKey) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(target, last));
    choose(index);
    buttons()[index].focus();
  });
}
