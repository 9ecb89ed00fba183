"""Stands in for Godot 4's shader compiler, for as much of its language as templates use.

The rules are those of Godot's servers/rendering/shader_language.cpp (`_get_token`,
`_validate_operator`, `_find_identifier`), shader_types.cpp and shader_compiler.cpp (`f2sp0`):

- Nothing is converted silently, so both sides of an operator, shifts too, have one type.
- No name is declared twice, or hides a global or a built-in. In a name, `dus_` reads as `_`.
- The driver gets each float printed again, with 14 decimals.
"""

import re

import numpy as np

TOKEN = re.compile(
    r"0x[\dA-F]{1,8}u|\d+(?:\.\d+)?(?:e-?\d+)?u?|[A-Za-z_]\w*|<<|>>|[<=+*]=|&&|\|\||\+\+|\S"
)
SIZES = {"float": 1, "vec2": 2, "vec3": 3, "vec4": 4}
SCALARS = ["bool", "int", "uint", "float"]
WHOLE, NUMBERS = ["int", "uint"], ["int", "uint", "float"]
# From the loosest to the tightest, each with the types that it takes.
OPERATORS = [
    {"||": ["bool"]},
    {"&&": ["bool"]},
    {"|": WHOLE},
    {"^": WHOLE},
    {"&": WHOLE},
    {"==": SCALARS},
    {"<": NUMBERS, "<=": NUMBERS},
    {"<<": WHOLE, ">>": WHOLE},
    {"+": [*WHOLE, *SIZES], "-": [*WHOLE, *SIZES]},
    {"*": [*WHOLE, *SIZES], "/": [*WHOLE, *SIZES], "%": WHOLE},
]
# `fma` is left out, since the Compatibility renderer refuses it.
FUNCTIONS = {
    **dict.fromkeys(["abs", "cos", "exp", "floor", "log", "roundEven"], ("float", ["float"])),
    **dict.fromkeys(["sin", "sqrt", "trunc"], ("float", ["float"])),
    **dict.fromkeys(["max", "min"], ("float", ["float"] * 2)),
    "ivec2": ("ivec2", ["int", "int"]),
    "texelFetch": ("vec4", ["sampler2D", "ivec2", "int"]),
    "floatBitsToUint": ("uint", ["float"]),
    "uintBitsToFloat": ("float", ["uint"]),
}
CONSTANTS = {"E": "float", "PI": "float", "TAU": "float", "TIME": "float"}
IN_FRAGMENT = {"COLOR": "vec4", "UV": "vec2"}
# A sample of its other built-ins, keywords and hints.
TAKEN = re.compile(
    "light|vertex|mix|step|smoothstep|clamp|fract|length|distance|dot|normalize|reflect|textureLod"
    "|instance|global|flat|smooth|mat3|ivec2|hint_range|source_color|filter_linear|NORMAL|VERTEX"
)


class Checker:
    """Raises AssertionError where Godot would refuse `source`, or change one of its numbers."""

    def __init__(self, source):
        self.tokens = TOKEN.findall(re.sub("//.*", "", source).replace("dus_", "_"))[::-1]
        self.scopes, self.structs = [FUNCTIONS | CONSTANTS], {}
        self.expect("shader_type", "canvas_item", ";")
        while self.tokens:
            self.declaration()

    def require(self, holds, rule):
        assert holds, f"{rule}, before: {' '.join(self.tokens[:-12:-1])}"

    def eat(self, token):
        return self.tokens[-1] == token and self.tokens.pop()

    def expect(self, *tokens):
        for token in tokens:
            self.require(self.eat(token), f"expected {token}")

    def listed(self, item, end=")"):
        items = []
        while not self.eat(end):
            if items:
                self.expect(",")
            items.append(item())
        return items

    def is_type(self, word):
        return word in SCALARS or word in SIZES or word in self.structs

    def declare(self, name, kind):
        is_new = not any(name in scope for scope in self.scopes)
        self.require(is_new and not TAKEN.fullmatch(name), f"redefinition of {name}")
        self.require(not self.is_type(name), f"{name} is a type")
        self.scopes[-1][name] = kind
        return kind

    def typed_name(self):
        kind = self.tokens.pop()
        self.require(self.is_type(kind), f"{kind} is no type")
        return self.declare(self.tokens.pop(), kind)

    def declaration(self):
        if self.tokens[-2:] == ["highp", "uniform"]:
            self.expect("uniform", "highp", "sampler2D")
            self.declare(self.tokens.pop(), "sampler2D")
            self.expect(";")
        elif self.eat("uniform"):
            kind = self.typed_name()
            # These numbers go to the inspector, and are not printed again.
            plain = r"-?\d+" if kind == "int" else r"-?\d+(\.\d+|(\.\d+)?e-?\d+)"
            rest = "".join(iter(self.tokens.pop, ";"))
            self.require(re.fullmatch(rf"(:hint_range\({plain},{plain}\))?={plain}", rest), rest)
        elif self.eat("const"):
            kind, name, _, size, _ = (self.tokens.pop() for _ in range(5))
            self.expect("=", kind, "[", size, "]", "(")
            # Godot takes a cast of bits here, but the compiler after it may not.
            self.require("(" not in self.tokens[-self.tokens[::-1].index(";") :], "not a literal")
            self.require(self.listed(self.expression) == [kind] * int(size), "wrong entries")
            self.expect(";")
            self.declare(name, f"{kind}[]")
        elif self.eat("struct"):
            name = self.tokens.pop()
            self.expect("{")
            self.scopes.append({})
            while not self.eat("}"):
                self.typed_name()
                self.expect(";")
            self.structs[name] = self.scopes.pop()
            self.expect(";")
        else:
            self.result, name = self.tokens.pop(), self.tokens.pop()
            self.expect("(")
            self.scopes.append(dict(IN_FRAGMENT) if name == "fragment" else {})
            arguments = self.listed(self.typed_name)
            self.block()
            self.scopes.pop()
            self.require(name not in IN_FRAGMENT, f"redefinition of {name}")
            self.declare(name, (self.result, arguments))

    def block(self):
        self.expect("{")
        self.scopes.append({})
        while not self.eat("}"):
            self.statement()
        self.scopes.pop()

    def statement(self):
        if self.eat("for"):
            self.expect("(")
            self.scopes.append({})
            self.statement()
            self.value("bool", ";")
            self.require(self.postfix() in WHOLE, "a loop counts whole numbers")
            self.expect("++", ")")
            self.block()
            self.scopes.pop()
        elif self.eat("if"):
            self.expect("(")
            self.value("bool", ")")
            self.block()
        elif self.eat("break"):
            self.expect(";")
        elif self.eat("return"):
            self.value(self.result, ";")
        else:
            is_new = self.is_type(self.tokens[-1])
            kind = self.typed_name() if is_new else self.postfix()
            if is_new or kind not in NUMBERS or not (self.eat("+=") or self.eat("*=")):
                self.expect("=")
            self.value(kind, ";")

    def value(self, wanted, end):
        found = self.expression()
        self.require(found == wanted, f"{found} where {wanted} is wanted")
        self.expect(end)

    def expression(self):
        kind = self.binary(0)
        if self.eat("?"):
            self.require(kind == "bool", "a condition is a bool")
            kind = self.binary(0)
            self.expect(":")
            self.require(self.binary(0) == kind, "the arms differ")
        return kind

    def binary(self, level):
        if level == len(OPERATORS):
            return self.unary()
        left = self.binary(level + 1)
        while self.tokens[-1] in OPERATORS[level]:
            sign, right = self.tokens.pop(), self.binary(level + 1)
            scales = "float" in (left, right) and {left, right} <= SIZES.keys()
            fits = (left == right or scales) and {left, right} <= set(OPERATORS[level][sign])
            self.require(fits, f"invalid operator: {left} {sign} {right}")
            left = "bool" if sign in ("==", "<", "<=") else max(left, right)
        return left

    def unary(self):
        for sign, takes in [("-", [*WHOLE, *SIZES]), ("!", ["bool"])]:
            if self.eat(sign):
                kind = self.unary()
                self.require(kind in takes, f"invalid operator: {sign}{kind}")
                return kind
        return self.postfix()

    def postfix(self):
        kind = self.atom()
        if self.eat("["):
            self.require(kind.endswith("[]") and self.expression() in WHOLE, "invalid index")
            self.expect("]")
            return kind[:-2]
        if self.eat("."):
            member = self.tokens.pop()
            if kind in self.structs:
                return self.structs[kind][member]
            self.require(kind != "float" and set(member) <= set("xyzw"[: SIZES[kind]]), member)
            return list(SIZES)[len(member) - 1]
        return kind

    def atom(self):
        token = self.tokens.pop()
        if token == "(":
            kind = self.expression()
            self.expect(")")
            return kind
        if token in ("true", "false"):
            return "bool"
        if token[0].isdigit():
            if token.endswith("u") or token.isdigit():
                return "uint" if token.endswith("u") else "int"
            number = np.float32(token)
            self.require(np.float32(f"{float(number):.14f}") == number, f"{token} would change")
            return "float"
        if self.is_type(token):
            self.expect("(")
            return self.construct(token, self.listed(self.expression))
        kind = next((scope[token] for scope in self.scopes if token in scope), None)
        self.require(kind, f"unknown name {token}")
        if isinstance(kind, tuple):
            self.expect("(")
            kind, arguments = kind
            self.require(self.listed(self.expression) == arguments, f"wrong call of {token}")
        return kind

    def construct(self, kind, parts):
        if kind in self.structs:
            fits = parts == list(self.structs[kind].values())
        elif kind in SCALARS:
            fits = len(parts) == 1 and parts[0] in SCALARS
        else:
            fits = sum(SIZES.get(part, 5) for part in parts) == SIZES[kind]
        self.require(fits, f"{kind} of {parts}")
        return kind
