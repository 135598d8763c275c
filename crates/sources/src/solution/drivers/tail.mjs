// Follows the solution, to let the driver see the names at its top level.
;export const verifyLookUp = (verifyName) => eval(verifyName);
