// The build imports these files as their text.
declare module "*.td" {
  const text: string;
  export default text;
}

declare module "*.mlir" {
  const text: string;
  export default text;
}
