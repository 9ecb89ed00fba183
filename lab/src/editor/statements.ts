// Help for the words that are no functions, and so are not in the library's catalog.

export interface Topic {
  signature: string;
  help: string;
  options?: { name: string; help: string }[];
}

export const STATEMENTS = new Map<string, Topic>(
  Object.entries({
    param: {
      signature: "param name = 0.5 in 0.1..4",
      help: "A number, vector or colour that the caller may set, which gets a slider or a picker here. The range is optional.",
    },
    def: {
      signature: "def name(a, b=1) = expression",
      help: "A function of your own. Between braces it has local names, and then its result.",
    },
    import: {
      signature: 'import "lib/shapes.noise"',
      help: "The functions of another file. Drop that file on the page to write it below the recipe.",
    },
    image: {
      signature: 'image mask = "continent.png"',
      help: "A picture, read as mask(u, v) with u and v from 0 to 1. Drop its file on the page.",
    },
    area: {
      signature: "area x=0..8064, y=0..8064, size=1009",
      help: "The default view, and the lattice on which erode, blur and their like are computed.",
    },
    in: {
      signature: "height in -200..800",
      help: "On a line of its own, the black and white of a stage. After a param, its limits.",
    },
    precision: {
      signature: "precision double",
      help: "64-bit positions, for worlds so large that neighbouring samples would coincide.",
    },
    version: {
      signature: "version 1",
      help: "Pins the recipe's meaning. A recipe without it is version 1.",
    },
  }),
);
