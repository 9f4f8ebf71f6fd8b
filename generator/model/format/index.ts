export { readDefinitionFormat } from "./definition-format.js";
export type * from "./elements.js";
export { readOpFormat } from "./op-format.js";
export { allOf, flagOf, groupOf, mayBeAbsent, openingOf, parametersIn, variablesIn } from "./queries.js";
export {
  definitionsBuiltBy,
  definitionsImplying,
  definitionsOpenedBy,
  strippedInDefinition,
  strippedInOp,
} from "./definitions-used.js";
export { directivesOfSeveralArities } from "./directive-arities.js";
export { lookaheadsIn } from "./ambiguities.js";
