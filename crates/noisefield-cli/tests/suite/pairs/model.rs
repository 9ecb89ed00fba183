//! What a bake's files hold, from point samples of the field and plain `f64` arithmetic.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

use noisefield::Field;

pub const RECIPE: &str = "param k = 1
n = perlin(k * x / 4 + 0.2, y / 4 + 0.3, z + t + 0.1)
mask = smoothstep(-0.4, 0.4, n)
wide = 70 * n
color = rgb(mask, 0.5, 0.4 + 0.3 * n)
height = 300 + 500 * n
height in -200..800";

type Span = (f64, f64);

/// The options that were given, by name, and what an old file adds to them.
#[derive(Clone, Default)]
pub struct Bake {
    options: BTreeMap<&'static str, &'static str>,
    is_engine_old: bool,
    /// The one tile and frame that the old file was.
    only: [Option<usize>; 2],
    /// The ranges that it fitted, by stage and whether they are those of its slope.
    fitted: BTreeMap<(&'static str, bool), Span>,
}

pub struct File {
    pub name: String,
    pub values: Vec<f64>,
    pub is_color: bool,
    part: [Option<usize>; 2],
    fitted: BTreeMap<(&'static str, bool), Span>,
}

fn numbers(text: &str) -> Vec<f64> {
    text.split([',', 'x']).map(|number| number.parse().unwrap()).collect()
}

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn unit(vector: [f64; 3]) -> [f64; 3] {
    vector.map(|part| part / dot(vector, vector).sqrt())
}

fn linear(srgb: f64) -> f64 {
    if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) }
}

impl Bake {
    pub fn new(options: &[&'static str]) -> Self {
        let mut bake = Self::default();
        ["--size 9x7"].iter().chain(options).for_each(|option| bake.add(option));
        bake
    }

    /// This bake's `file`, baked again with one more option.
    pub fn then(&self, file: &File, option: &'static str) -> Self {
        let (mut new, mut alone) = (self.clone(), Self::default());
        alone.add(option);
        (new.only, new.fitted) = (file.part, file.fitted.clone());
        new.only[0].take_if(|_| alone.has("tiles"));
        new.only[1].take_if(|_| alone.has("frames"));
        new.is_engine_old = !alone.has("for");
        // What had no effect on the old file is not in it.
        new.options.remove("green");
        if !self.has("for") {
            new.options.remove("height");
        }
        if self.format() == "glb" {
            new.add("--shared-edges");
        }
        if alone.has("for") {
            new.options.remove("format");
        }
        new.add(option);
        if new.view() == "normal" && !alone.has("colormap") {
            new.options.remove("colormap");
        }
        if option == ".exr" && !new.has("colormap") && !new.is_terrain() {
            new.options.remove("range");
        }
        let shows_same = new.ranged_view() == self.ranged_view()
            && new.stages().iter().all(|stage| self.stages().contains(stage));
        if !shows_same && !alone.has("range") && self.get("range", "") != "auto" {
            new.options.remove("range");
        }
        if !alone.has("bits") && matches!(new.format(), "exr") {
            new.options.remove("bits");
        }
        new
    }

    fn add(&mut self, option: &'static str) {
        if let Some(format) = option.strip_prefix('.') {
            self.options.insert("format", format);
        }
        for flag in option.split("--").skip(1) {
            let (name, value) = flag.trim().split_once(' ').unwrap_or((flag.trim(), ""));
            if name == "extent" {
                self.options.remove("step");
            }
            self.options.insert(name, value);
        }
    }

    fn has(&self, name: &str) -> bool {
        self.options.contains_key(name)
    }

    fn get(&self, name: &str, default: &'static str) -> &'static str {
        self.options.get(name).copied().unwrap_or(default)
    }

    fn number(&self, name: &str, default: &'static str) -> f64 {
        self.get(name, default).parse().unwrap()
    }

    fn stages(&self) -> Vec<&'static str> {
        self.get("stage", "height").split(',').collect()
    }

    fn channels(&self) -> usize {
        self.stages().iter().map(|&stage| if stage == "color" { 3 } else { 1 }).sum()
    }

    fn view(&self) -> &'static str {
        self.get("view", "height")
    }

    fn ranged_view(&self) -> &'static str {
        if self.view() == "relief" && self.has_colormap() { "height" } else { self.view() }
    }

    fn has_colormap(&self) -> bool {
        self.has("colormap") && self.get("format", "") != "npy"
    }

    /// Whether the values are heights for an engine, in whatever format.
    fn is_heights(&self) -> bool {
        let is_plain = self.view() == "height" && !self.has("colormap") && !self.has("map");
        self.has("for") && is_plain && self.channels() == 1 && self.get("format", "") != "glb"
    }

    fn is_imported(&self) -> bool {
        matches!(
            (self.get("for", ""), self.format()),
            ("unity", "raw" | "r16") | ("unreal", "png" | "r16") | ("godot", "exr")
        )
    }

    fn is_terrain(&self) -> bool {
        self.is_heights() && self.is_imported()
    }

    /// The extension to write out. An engine supplies its own.
    pub fn named_format(&self) -> Option<&'static str> {
        (self.has("format") || !self.has("for")).then(|| self.format())
    }

    fn format(&self) -> &'static str {
        let usual = match self.get("for", "") {
            "unity" if self.is_heights() => "raw",
            "godot" if self.is_heights() => "exr",
            _ => "png",
        };
        self.get("format", usual)
    }

    /// The distance between two stored levels, or 0 for floats.
    pub fn level(&self) -> f64 {
        let is_deep = self.has("bits") || (self.is_heights() && self.get("for", "") == "unreal");
        match self.format() {
            "exr" | "npy" | "glb" => 0.0,
            "png" | "ktx2" if !is_deep => 1.0 / 255.0,
            _ => 1.0 / 65535.0,
        }
    }

    fn size(&self) -> [usize; 2] {
        let size = numbers(self.get("size", ""));
        [size[0], size[size.len() - 1]].map(|side| side as usize)
    }

    fn intervals(&self) -> [f64; 2] {
        let is_shared = ["shared-edges", "for", "tiles"].iter().any(|name| self.has(name));
        self.size().map(|side| (side - usize::from(is_shared || self.format() == "glb")) as f64)
    }

    fn steps(&self) -> Vec<f64> {
        let square = vec![self.number("extent", "8") / self.intervals()[0]; 2];
        self.options.get("step").map_or(square, |steps| numbers(steps))
    }

    fn is_refused(&self) -> bool {
        let (format, [width, height]) = (self.format(), self.size());
        let is_one_number = self.has_colormap() || self.view() != "height" || format == "glb";
        let has_colors = self.has_colormap() || self.view() == "normal" || self.channels() > 1;
        let fits_engine = match self.get("for", "") {
            "unity" => [width, height] == [33, 33],
            "unreal" => width % 7 == 1 && height % 7 == 1,
            _ => true,
        };
        (is_one_number && self.channels() > 1)
            || (self.has_colormap() && self.view() == "normal")
            || (format == "r16" && has_colors)
            || (format == "exr" && self.has("bits"))
            || (self.has("map") && (self.has("tile") || self.has("tiles")))
            || (self.is_heights() && !self.is_engine_old && !(self.is_imported() && fits_engine))
    }

    fn field(&self) -> Field {
        let field = Field::parse(RECIPE).unwrap().with_seed(self.number("seed", "0") as u32);
        let field = field.with_param("k", if self.has("set") { 1.5 } else { 1.0 }).unwrap();
        let repeats = [1.0, if self.has("tiles") { 2.0 } else { 1.0 }];
        let [x, y] = [0, 1].map(|axis| match self.has("tile") {
            true => self.steps()[axis].abs() * self.intervals()[axis] * repeats[axis],
            false => 0.0,
        });
        let periods = [x, y, 0.0, if self.has("loop") { 3.0 } else { 0.0 }];
        let field = field.outputs(self.stages()).unwrap();
        let field = if periods == [0.0; 4] { field } else { field.tiled(periods).unwrap() };
        if self.channels() > 1 {
            field
        } else {
            field.derive("vec(output, gradient(output, x, y, z))").unwrap()
        }
    }

    /// A pixel's place, and the directions of east and north there. Rows count from the lowest y.
    fn place(&self, column: usize, row: usize, tile: usize) -> [[f64; 3]; 3] {
        let (origin, start) =
            (numbers(self.get("origin", "0,0")), numbers(self.get("start", "0,0")));
        if !self.has("map") {
            let index = [column as f64, row as f64 + tile as f64 * self.intervals()[1]];
            let [x, y] =
                [0, 1].map(|axis| origin[axis] + (start[axis] + index[axis]) * self.steps()[axis]);
            return [[x, y, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
        }
        let share =
            |index: usize, axis: usize| (index as f64 + 0.5) / self.size()[axis] as f64 - 0.5;
        let ((sin, cos), (up, ring)) =
            ((TAU * share(column, 0)).sin_cos(), (PI * share(row, 1)).sin_cos());
        [
            [origin[0] + ring * sin, origin[1] + up, ring * cos],
            [cos, 0.0, -sin],
            [-up * sin, ring, -up * cos],
        ]
    }

    /// The pixels of one frame in the file's order, before any range. A mesh gives its vertices.
    fn pixels(&self, field: &Field, tile: usize, frame: usize) -> Vec<Vec<f64>> {
        let (format, [width, height]) = (self.format(), self.size());
        let is_flipped = self.has("flip-y") && format != "npy";
        let is_unitys = self.is_terrain() && self.get("for", "") == "unity";
        let bottom_first = is_flipped != is_unitys || matches!(format, "npy" | "glb");
        let is_mirrored = self.steps()[1] < 0.0 && !self.has("map") && format != "npy";
        let usual_green = if self.get("for", "") == "unreal" { "down" } else { "up" };
        let is_down = (self.get("green", usual_green) == "down") ^ is_flipped ^ is_mirrored;
        let pixel = |at: usize| {
            let row = if bottom_first { at / width } else { height - 1 - at / width };
            let [[x, y, z], east, north] = self.place(at % width, row, tile);
            let mut sample = vec![0.0; field.channels()];
            field
                .sample_into([x, y, z, self.number("time", "0") + 1.5 * frame as f64], &mut sample)
                .unwrap();
            let sample: Vec<f64> = sample.into_iter().map(f64::from).collect();
            if self.channels() > 1 {
                return sample;
            }
            let [dx, dy] = [east, north].map(|way| dot(way, [sample[1], sample[2], sample[3]]));
            let lift = |usual| self.number("height", usual);
            let normal = |usual| unit([-lift(usual) * dx, -lift(usual) * dy, 1.0]);
            let light = || dot(normal("0.35"), unit([-1.0, 1.0, 1.0])).max(0.0);
            match self.view() {
                _ if format == "glb" => vec![x, lift("1") * sample[0], -y],
                "slope" => vec![dx.hypot(dy)],
                "relief" if self.has_colormap() => {
                    vec![sample[0], (0.35 + 0.85 * light()).min(1.0)]
                }
                "relief" => vec![light()],
                "normal" => {
                    let [x, y, z] = normal("1");
                    vec![x, if is_down { -y } else { y }, z]
                }
                _ => vec![sample[0]],
            }
        };
        (0..width * height).map(pixel).collect()
    }

    /// The range of each channel, from the pixels of every file of the set. `None` is a refusal.
    fn ranges(&mut self, files: &[Vec<Vec<f64>>]) -> Option<Vec<Span>> {
        let mut ranges = Vec::new();
        for stage in self.stages() {
            let view = self.ranged_view();
            let count = if stage == "color" || view == "normal" { 3 } else { 1 };
            let own = ranges.len()..ranges.len() + count;
            let values = |file: &[Vec<f64>]| {
                Vec::from_iter(file.iter().flat_map(|pixel| pixel[own.clone()].to_vec()))
            };
            let all = values(&files.concat());
            let [least, most] =
                [f64::min, f64::max].map(|pick| all.iter().copied().reduce(pick).unwrap());
            let range = match (view, self.get("range", ""), stage) {
                ("normal", ..) => (-1.0, 1.0),
                (_, "auto", _) => (least, most),
                ("height" | "slope", "-50,700", _) => (-50.0, 700.0),
                ("height", _, "height") => (-200.0, 800.0),
                ("relief", ..) | ("height", _, "color") => (0.0, 1.0),
                _ => {
                    let (key, sign) =
                        ((stage, view == "slope"), -f64::from(view == "height" && stage == "wide"));
                    let (low, high) = self.fitted.get(&key).copied().unwrap_or((sign, 1.0));
                    let clips = |file: &Vec<Vec<f64>>| {
                        let clipped =
                            values(file).into_iter().filter(|value| !(low..=high).contains(value));
                        clipped.count() > if self.is_terrain() { 0 } else { file.len() / 100 }
                    };
                    if files.iter().any(clips) {
                        if self.has("origin") || (self.has("start") && !self.has("map")) {
                            return None;
                        }
                        let mut ends =
                            (0..5).flat_map(|power| [1.0, 2.0, 5.0].map(|m| m * 10f64.powi(power)));
                        let end = ends.find(|&end| end >= most.max(-least)).unwrap();
                        self.fitted.insert(key, (sign * end, end));
                    }
                    self.fitted.get(&key).copied().unwrap_or((low, high))
                }
            };
            ranges.extend(vec![range; count]);
        }
        Some(ranges)
    }

    fn is_color(&self) -> bool {
        let is_tagged = matches!(self.format(), "png" | "exr" | "ktx2");
        is_tagged && (self.has_colormap() || self.stages()[0] == "color")
    }

    fn stored(&self, mut pixel: Vec<f64>, ranges: &[Span]) -> Vec<f64> {
        for (value, (low, high)) in pixel.iter_mut().zip(ranges) {
            *value = (*value - low) / (high - low);
            if self.level() > 0.0 || self.has_colormap() {
                *value = value.clamp(0.0, 1.0);
            }
        }
        if self.has_colormap() && self.format() != "glb" {
            pixel = vec![pixel.iter().product(); 3];
        }
        if self.is_color() && self.format() == "exr" {
            pixel[..3].iter_mut().for_each(|part| *part = linear(*part));
        }
        match (self.format(), pixel.len()) {
            ("png" | "exr", 2) => pixel.push(0.0),
            ("ktx2", 3) => pixel.push(1.0),
            _ => {}
        }
        pixel
    }

    fn name(&self, stem: &str, [tile, frame]: [Option<usize>; 2]) -> String {
        let frame = frame.filter(|_| self.only[1].is_none()).map(|frame| format!("_{frame:04}"));
        let is_flipped = self.has("flip-y") && !matches!(self.format(), "npy" | "glb");
        let tile = tile.filter(|_| self.only[0].is_none()).map(|row| {
            let row = if is_flipped { 1 - row } else { row };
            if self.get("for", "") == "unreal" {
                format!("_x0_y{}", 1 - row)
            } else {
                format!("_0_{row}")
            }
        });
        format!("{stem}{}{}.{}", frame.unwrap_or_default(), tile.unwrap_or_default(), self.format())
    }

    /// The files that the bake makes, or `None` if it is refused.
    pub fn files(&self, stem: &str) -> Option<Vec<File>> {
        let format = self.format();
        if self.is_refused() {
            return None;
        }
        if format == "glb" && self.has("map") {
            // A sphere's vertices lie on no grid; the outside readers check those.
            return Some(Vec::new());
        }
        let each = |is_set: bool| if is_set { vec![Some(0), Some(1)] } else { vec![None] };
        let frames = each(self.has("frames") && format != "png");
        let tiles = each(self.has("tiles"));
        let parts = Vec::from_iter(
            frames.iter().flat_map(|&frame| tiles.iter().map(move |&tile| [tile, frame])),
        );
        let field = self.field();
        let files = Vec::from_iter(parts.iter().map(|&[tile, frame]| {
            let frames =
                frame.map_or(0..1 + usize::from(self.has("frames")), |frame| frame..frame + 1);
            Vec::from_iter(frames.flat_map(|frame| self.pixels(&field, tile.unwrap_or(0), frame)))
        }));
        let is_engines = self.is_terrain() || (self.has("for") && self.view() == "normal");
        let is_scaled = self.level() > 0.0
            || (format == "exr" && (self.has("range") || self.has_colormap() || is_engines));
        let mut fitted = self.clone();
        let ranges = if is_scaled { fitted.ranges(&files)? } else { Vec::new() };
        let is_wanted = |part: &[Option<usize>; 2]| {
            (0..2).all(|at| self.only[at].is_none_or(|_| part[at] == self.only[at]))
        };
        let files = parts.into_iter().zip(files).filter(|(part, _)| is_wanted(part)).map(
            |(part, pixels)| File {
                name: self.name(stem, part),
                values: pixels.into_iter().flat_map(|pixel| self.stored(pixel, &ranges)).collect(),
                is_color: self.is_color(),
                part,
                fitted: fitted.fitted.clone(),
            },
        );
        Some(files.collect())
    }
}
