//! Seeded random recipes. Every one compiles.

use noisefield::{Accepts, Keyword};

use super::sources::{INPUTS, Source, other_choices, sources};

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        bits ^ bits >> 31
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.bits() % end as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// Points within `reach` of the origin along each axis.
    pub fn points(&mut self, count: usize, reach: f64) -> Vec<[f32; 4]> {
        (0..count).map(|_| [(); 4].map(|()| self.between(-reach, reach) as f32)).collect()
    }
}

/// A recipe that may use anything. Some give NaN in places.
pub fn any_recipe(seed: u64) -> String {
    let mut writer = Writer::new(seed, Style::Wild);
    let precision = if writer.random.one_in(5) { "precision double; " } else { "" };
    let depth = writer.random.pick(&[2, 3, 4, 4]);
    precision.to_owned() + &writer.recipe(depth)
}

/// A recipe of the sort that people write, for which grids have their fast paths: fractals and
/// warps of plain sources in 2D and 3D.
pub fn usual_recipe(seed: u64) -> String {
    let mut writer = Writer::new(seed, Style::Usual);
    let precision = if writer.random.one_in(12) { "precision double; " } else { "" };
    let depth = writer.random.pick(&[1, 1, 2, 2, 3]);
    precision.to_owned() + &writer.recipe(depth)
}

/// A recipe that reads rasters of a small area.
pub fn area_recipe(seed: u64) -> String {
    let mut writer = Writer::new(seed, Style::Wild);
    let room = Room { depth: 1, orders: 2, tiled: false };
    let [a, b] = [(); 2].map(|()| format!("at({}, z=0.3, t=0)", writer.field(room)));
    let form = AREA_FORMS[seed as usize % AREA_FORMS.len()].replace('A', &a).replace('B', &b);
    let around = writer.random.pick(&["R", "diff(R, x)", "warp(R)", "R * (perlin(x, y, z) > 0)"]);
    let size = 3 + writer.random.below(30);
    format!("area x=-3..5, y=-2..4, size={size}; {}", around.replace('R', &format!("({form})")))
}

/// Every function of an area, with every option.
pub(crate) const AREA_FORMS: [&str; 6] = [
    "blur(A, 0.4, size=20) * distance_to(B, size=11)",
    "uniform(A, size=40) - quantile(B, 0.3, size=9)",
    "occlusion(A, radius=2, size=14)",
    "lakes(A, sea=quantile(B, 0.1), size=33)",
    "flow(A, sea=-0.3, rain=B, size=21)",
    "erode(A, strength=2, sea=-0.2, hardness=1 + B, talus=0.5, size=19, seed=2)",
];

/// `fastnoiselite` at a position that `fastnoiselite_warp` moves.
pub fn fastnoiselite_recipe(seed: u64) -> String {
    let mut writer = Writer::new(seed, Style::Wild);
    let room = Room { depth: 0, orders: 0, tiled: false };
    let inputs: Vec<_> =
        (0..2 + writer.random.below(2)).map(|a| writer.argument(a, room)).collect();
    let [warp, noise] = ["fastnoiselite_warp", "fastnoiselite"].map(|name| {
        let options = noisefield::function(name).unwrap().options.iter();
        let set = |option: &Keyword| match option.name {
            "octaves" => format!(", octaves={}", 1 + writer.random.below(3)),
            name => format!(", {name}={}", writer.setting(option, room)),
        };
        options.map(set).collect::<String>()
    });
    let inputs = inputs.join(", ");
    format!(
        "fastnoiselite(fastnoiselite_warp({inputs}{warp}){noise}) + fastnoiselite({inputs}{noise})"
    )
}

/// One expression that is finite everywhere, does not magnify the last bit of a number, and can be
/// differentiated `orders` times.
pub fn tame_recipe(seed: u64, orders: u32) -> String {
    let room = Room { depth: 3, orders: 2 - orders, tiled: false };
    Writer::new(seed, Style::Tame).field(room)
}

/// Forms that are finite for all `A` and `B`.
const TAME: &[&str] = &[
    "A + B",
    "A - 0.5 * B",
    "A * B",
    "A / (2 + sin(B))",
    "A * hold(B)",
    "-A",
    "A ** 2",
    "abs(A)",
    "min(A, B)",
    "max(A, B)",
    "clamp(A, -0.2, 0.6)",
    "mix(A, B, 0.3)",
    "smoothstep(0.7, -0.4, A)",
    "select(A < 0.1, B, 0.2)",
    "remap(A, -1, 1, 0.2, 0.7)",
    "smin(A, B, 0.4)",
    "smax(A, B, 0.4)",
    "terrace(A, 2, smoothness=0.8)",
    "fract(A + 0.3)",
    "sqrt(1.5 + sin(A))",
    "pow(1.5 + cos(A), tanh(B))",
    "exp(sin(A))",
    "log(1.5 + tanh(A))",
    "tan(0.8 * sin(A))",
    "asin(0.8 * sin(A))",
    "acos(0.8 * sin(A))",
    "atan2(A, 2 + sin(B))",
    "length(vec(A, B, 0.5))",
    "rotate(vec(A, 0.4), B).y",
    "blend(1.5 + sin(A), B, 0.7, 0.2)",
    "box(vec(A, B), vec(0.3, 0.2), radius=0.1)",
    "segment(vec(A, B), vec(2, 0), vec(3, 1))",
];

const WILD: &[&str] = &[
    "A / B",
    "A % B",
    "A ** B",
    "sqrt(A)",
    "log(A)",
    "exp(3 * A)",
    "tan(3 * A)",
    "atan2(A, B)",
    "floor(4 * A)",
    "round(4 * A) + ceil(B)",
    "sign(A) * step(0.1, B)",
    "normalize(vec(A, B)).y",
    "curve(A, -1, -1, 0, 0.2, 0.5, 0.3, 1, 1)",
    "ramp(A, -0.5, 1, 0, 0, 0.7, 2)",
    "ramp(A, -0.5, \"#0b2a5b\", 0, rgb(B, 1, 0), 0.7, \"#fff\").x",
    "(A > B) - (A >= 0) + (A == B) - (A != 0) * (-0.2 <= B < 0.3)",
    "asin(2 * A) + acos(B)",
    "sin(2 * pi * A) * cos(B)",
    "dot(vec(A, B), vec(B, 0.7))",
    "cross(vec(A, B, 1), vec(0.5, A, B)).z",
    "smoothstep(A, B, 0.1)",
    "smin(A, 0, B)",
    "terrace(A, 3, smoothness=B)",
    "mix(A, 0.5, B)",
    "A ** -3",
    "A % 0.25",
    "0 * A - 0 * B",
    "A * (A > 0 and not B > 0.2 or B < -0.3)",
    "blend(A, sqrt(A), B, log(B))",
    "saturate(degrees(A)) + radians(B)",
    "rotate(vec(A, B, 1), B, reflect(vec(1, A, 0), vec(0, 0.6, 0.8))).z",
    "circle(vec(A, B), distance(A, B))",
    "dot(bricks(3 * vec(A, B), shift=0.3), vec(1, 2, 3, 4))",
    "dot(path(vec(A, B), vec(-1, 0), vec(0, 0.5), vec(0.5, -1)), vec(1, 2))",
    "path(vec(A, B), vec(-1, 0), vec(0, 0.5), vec(0.5, -1), smooth=true).x",
    "ramp(A, -0.5, \"#0b2a5b\", 0.7, \"#fe8\", space=\"linear\").r",
    "hsv(A, 0.8, B).g - oklch(0.6, 0.1 * B, A).r",
    "ramp(A, -0.5, \"#0b2a5b\", 0.7, hsv(B, 1, 1), space=\"oklab\").b",
];

/// Forms that take so many derivatives of `A`.
const DERIVED: &[(&str, u32)] = &[
    ("diff(A, z) + diff(A, t)", 1),
    ("A + length(gradient(A, x, y, z))", 1),
    ("A * normal(A, height=0.7).z", 1),
    ("curl(A).y", 1),
    ("gullies(A, size=0.5, octaves=1, strength=B)", 1),
    ("curl(vec(A, B, A)).x", 1),
    ("0.1 * diff(A, x, x)", 2),
    ("0.1 * diff(A, y, z)", 2),
];

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Tame,
    Usual,
    Wild,
}

/// What a part of a recipe may still do.
#[derive(Clone, Copy)]
struct Room {
    depth: u32,
    /// Derivatives.
    orders: u32,
    /// Inside `tile`, inputs go nowhere but into arguments.
    tiled: bool,
}

struct Writer {
    random: Random,
    style: Style,
    /// The stages so far, which are safe inside any tile or derivative.
    stages: Vec<String>,
    has_param: bool,
}

impl Writer {
    fn new(seed: u64, style: Style) -> Self {
        Self { random: Random(seed), style, stages: Vec::new(), has_param: false }
    }

    /// Perhaps a param, stages and a `def`, and then an output of one to four channels.
    fn recipe(&mut self, depth: u32) -> String {
        let mut lines = Vec::new();
        self.has_param = self.random.one_in(3);
        if self.has_param {
            lines.push(format!("param k = {}", self.number(0.3, 1.8)));
        }
        for index in 0..self.random.pick(&[0, 0, 1, 2]) {
            let stage = self.field(Room { depth: depth.min(2) - 1, orders: 0, tiled: true });
            lines.push(format!("s{index} = {stage}"));
            self.stages.push(format!("s{index}"));
        }
        let room = Room { depth, orders: 2, tiled: false };
        let lesser = Room { depth: depth - 1, ..room };
        lines.push(match self.random.below(16) {
            0 => format!("vec({}, {})", self.field(room), self.field(lesser)),
            1 => format!("h = {}; vec(h, gradient(h))", self.field(Room { orders: 1, ..room })),
            2 => format!("h = {}; vec(h, y, h * h, {})", self.field(room), self.field(lesser)),
            3 => format!("def f(e, n) = e - reseed(e, n); f({}, 2)", self.field(room)),
            4 => format!(
                "param v = vec(0.5, -2); def f(e, n=v) {{ a = n * e; a + a.yx }}; f({})",
                self.field(room)
            ),
            5 => format!(
                "import 'a.noise'; f({})\n==> a.noise\ns = 0.5\ndef f(e) = s * e + e",
                self.field(room)
            ),
            6 => format!("fbm(simplex(x + {}, y), octaves=3, rotate=0.7)", self.field(lesser)),
            _ => self.field(room),
        });
        lines.join("; ")
    }

    /// `form` with an expression for each of `A` and `B`.
    fn fill_in(&mut self, form: &str, room: Room) -> String {
        let [a, b] = [(); 2].map(|()| format!("({})", self.field(room)));
        form.replace('A', &a).replace('B', &b)
    }

    /// An expression with a source that a fractal could rescale.
    fn field(&mut self, room: Room) -> String {
        let Some(depth) = room.depth.checked_sub(1) else { return self.source(room) };
        let inner = Room { depth, ..room };
        let choice = match self.style {
            Style::Tame => self.random.below(14),
            Style::Usual => self.random.pick(&[0, 0, 4, 4, 4, 4, 4, 7, 7, 7, 8, 10, 11, 12, 14]),
            Style::Wild => self.random.below(15),
        };
        match choice {
            0..4 => {
                let is_wild = self.style == Style::Wild && self.random.one_in(2);
                let form = self.random.pick(if is_wild { WILD } else { TAME });
                self.fill_in(form, inner)
            }
            4..7 if self.style == Style::Tame => self.tame_fractal(inner),
            4..7 => self.any_fractal(inner),
            7 if self.style == Style::Tame => {
                let (amount, frequency) = (self.number(0.1, 0.7), self.number(0.4, 1.2));
                let (field, octaves) = (self.field(inner), 1 + self.random.below(2));
                format!("warp({field}, amount={amount}, frequency={frequency}, octaves={octaves})")
            }
            7 => format!("warp({}{})", self.field(inner), self.options("warp", inner)),
            8 => {
                let (field, input) = (self.field(inner), self.random.below(4));
                format!("at({field}, {}={})", INPUTS[input], self.argument(input, inner))
            }
            9 => format!("reseed({}, {})", self.field(inner), self.random.below(5)),
            10 if !room.tiled => {
                let field = self.field(Room { tiled: true, ..inner });
                let sizes = ["x=4, y=4", "x=5.5", "x=3, y=8, z=4", "y=6, t=2.5"];
                format!("tile({field}, {})", self.random.pick(&sizes))
            }
            11 if room.orders > 0 => {
                let field = self.field(Room { orders: room.orders - 1, ..inner });
                format!("0.25 * diff({field}, {})", self.random.pick(&INPUTS[..2]))
            }
            12 if !room.tiled => {
                format!("{} + {} / 4", self.field(inner), self.random.pick(&INPUTS))
            }
            14 => match self.random.pick(DERIVED) {
                (form, orders) if orders <= room.orders => {
                    self.fill_in(form, Room { orders: room.orders - orders, ..inner })
                }
                _ => self.source(inner),
            },
            _ => self.source(inner),
        }
    }

    /// Takes from `room` the derivative that `eroded` needs.
    fn fractal_name(&mut self, room: &mut Room) -> &'static str {
        let names = ["fbm", "fbm", "ridged", "billow", "pingpong", "multifractal", "eroded"];
        let name = self.random.pick(&names[..names.len() - usize::from(room.orders == 0)]);
        room.orders -= u32::from(name == "eroded");
        name
    }

    fn any_fractal(&mut self, mut room: Room) -> String {
        let is_fbm = self.style == Style::Usual && self.random.one_in(2);
        let name = if is_fbm { "fbm" } else { self.fractal_name(&mut room) };
        format!("{name}({}{})", self.field(room), self.options(name, room))
    }

    /// Some of a function's options, each after a comma. `room` is that of its first argument.
    fn options(&mut self, function: &str, room: Room) -> String {
        let rarity = if self.style == Style::Usual { 4 } else { 2 };
        let mut text = String::new();
        for option in noisefield::function(function).unwrap().options {
            if option.name == "octaves" || self.random.one_in(rarity) {
                text += &format!(", {}={}", option.name, self.setting(option, room));
            }
        }
        text
    }

    fn setting(&mut self, option: &Keyword, room: Room) -> String {
        let numbers: &[f64] = match (option.name, option.accepts) {
            (_, Accepts::Word(_) | Accepts::Flag) => {
                let choices = [other_choices(option), vec![option.default.to_owned()]];
                return self.random.pick(&choices.concat());
            }
            // Octaves multiply all that is inside them.
            ("octaves", _) if room.depth == 0 => &[1.0, 2.0, 3.0, 4.0, 4.5, 5.0, 6.0, 7.0, 9.0],
            ("octaves", _) => &[1.0, 2.0, 2.0, 2.5, 3.0],
            ("lacunarity", _) => &[2.0, 2.17, 1.63, 3.0, 1.0, 0.5],
            ("seed", _) => &[1.0, -7.0],
            // A source inside may have a period, which no turn keeps.
            ("rotate", _) => &[0.0],
            ("footprint", _) => &[0.01, 0.09],
            // Inside a tile, it scales the inputs of a source.
            ("frequency", _) if room.tiled => &[0.25, 0.75, 2.0],
            _ if self.random.one_in(6) => return "0.5 + 0.4 * hold(value(x, y))".to_owned(),
            _ if self.has_param && self.random.one_in(4) => return "k".to_owned(),
            _ => &[0.0625, 0.3, 0.5, 0.55, 0.8, 1.0, 2.5, 0.0, -0.6],
        };
        self.random.pick(numbers).to_string()
    }

    fn tame_fractal(&mut self, mut room: Room) -> String {
        let name = self.fractal_name(&mut room);
        let kinds = ["multiplicative", "hybrid", "hetero", "ridged"];
        let extra = match (name, self.random.below(6)) {
            ("multifractal", _) => format!(", kind=\"{}\"", self.random.pick(&kinds)),
            (_, 0) => ", normalize=\"variance\"".to_owned(),
            (_, 1) => ", decorrelate=false".to_owned(),
            (_, 2) => ", footprint=0.09".to_owned(),
            _ => String::new(),
        };
        format!(
            "{name}({}, octaves={}, lacunarity={}, persistence={}{extra})",
            self.field(room),
            self.random.pick(&[2.0, 2.5, 3.0]),
            self.random.pick(&[2.0, 2.0, 2.17, 1.63]),
            self.number(0.3, 0.7),
        )
    }

    fn source(&mut self, room: Room) -> String {
        if !self.stages.is_empty() && self.random.one_in(3) {
            return self.random.pick(&self.stages);
        }
        if self.style == Style::Usual {
            return self.usual_source(room);
        }
        let tame = self.style == Style::Tame;
        let is_tame = |source: &&Source| !["white", "sine", "center"].iter().any(|w| source.is(w));
        let mut pool: Vec<_> = sources().iter().filter(|s| !tame || is_tame(s)).collect();
        // By name first, or the sources with the most options would crowd the others out.
        let plain: Vec<_> = pool.iter().filter(|source| source.is_plain()).collect();
        let name = self.random.pick(&plain).function.name;
        pool.retain(|source| source.is(name));
        let mut source = self.random.pick(&pool).with("seed", self.random.below(4));

        if self.random.one_in(3) {
            let steady = self.number(0.2, 0.9).to_string();
            let varies = !room.tiled && self.random.one_in(2);
            let control = if varies { "0.6 + 0.3 * sin(x + y)" } else { &steady };
            source = source.with_controls(control).unwrap_or(source);
        }
        if !room.tiled && self.random.one_in(4) {
            let periods = [(); 4].map(|()| self.random.pick(&[0, 2, 3, 5, 16]));
            source = source.with_periods(periods).unwrap_or(source);
        }
        let turn = if self.random.one_in(4) { self.random.below(4) } else { 0 };
        let arguments: Vec<_> =
            (0..source.dimensions).map(|axis| self.argument((axis + turn) % 4, room)).collect();
        source.number_at(&arguments)
    }

    /// Each argument follows an axis of its own, all at one scale, and all perhaps warped.
    fn usual_source(&mut self, room: Room) -> String {
        let names =
            ["perlin", "perlin", "perlin", "simplex", "simplex", "value", "cellular", "cubic"];
        let name = self.random.pick(&names);
        let axes = self.random.pick(&["xy", "xy", "xy", "xyz", "xyz", "xz", "xyt", "yx", "xyzt"]);
        let is_plain = !self.random.one_in(4);
        let fits = |source: &&Source| {
            source.is(name) && source.dimensions == axes.len() && (source.is_plain() || !is_plain)
        };
        let pool: Vec<_> = sources().iter().filter(fits).collect();
        let source = self.random.pick(&pool).with("seed", self.random.below(3));
        let is_periodic = !room.tiled && self.random.one_in(10);
        let source = source.with_periods([4, 3, 0, 2]).filter(|_| is_periodic).unwrap_or(source);

        let scales =
            ["", "", "0.3 * ", "2 * ", "-1.7 * ", if self.has_param { "k * " } else { "" }];
        let (scale, is_shifted) = (self.random.pick(&scales), self.random.one_in(3));
        let amount = self.random.pick(&[0.0, 0.0, 0.0, 0.0, 0.05, 0.5, 4.0]);
        let argument = |axis| match room.depth.checked_sub(1).filter(|_| amount > 0.0) {
            Some(depth) => {
                format!("{scale}{axis} + {amount} * ({})", self.field(Room { depth, ..room }))
            }
            None if amount > 0.0 => {
                format!("{scale}{axis} + {amount} * perlin(x, y, seed={})", axis as u8)
            }
            None if is_shifted => format!("{scale}{axis} + {}", self.number(0.1, 3.0)),
            None => format!("{scale}{axis}"),
        };
        source.number_at(&axes.chars().map(argument).collect::<Vec<_>>())
    }

    fn argument(&mut self, input: usize, room: Room) -> String {
        let (input, scale, shift) = (INPUTS[input], self.number(0.4, 1.6), self.number(0.1, 3.0));
        match self.random.below(12) {
            0 => shift.to_string(),
            1 if !(self.style == Style::Tame && room.tiled) => {
                format!("{scale} * {input} + 2 * {}", self.random.pick(&INPUTS))
            }
            2 | 3 if room.depth > 0 => {
                let warp = self.field(Room { depth: room.depth - 1, ..room });
                format!("{input} + 0.3 * ({warp})")
            }
            4 => format!("{shift} - {scale} * {input}"),
            5 if self.has_param => format!("k * {input}"),
            5..8 => format!("{scale} * {input} + {shift}"),
            _ => input.to_owned(),
        }
    }

    /// A number that `f32` holds exactly, and that prints in few digits.
    fn number(&mut self, low: f64, high: f64) -> f64 {
        (self.random.between(low, high) * 32.0).round() / 32.0
    }
}
