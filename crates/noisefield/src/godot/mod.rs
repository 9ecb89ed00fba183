//! Recipes from Godot 4's resources. Imports no other folder.
//!
//! `text` reads the file's sections, `noise` writes a `FastNoiseLite`, and `texture` the colours of a
//! noise texture. Defaults and the order of operations are those of Godot's `modules/noise`.

mod imported;
mod noise;
mod text;
mod texture;

use hashbrown::{HashMap, HashSet};

use crate::error::{Error, Result, Span};
pub use imported::Imported;
use noise::Noise;
use text::Section;

const MAX_BYTES: usize = 64 << 20;
const MAX_RESOURCES: usize = 200;

/// A recipe for the `FastNoiseLite` resources in the text of a `.tres` or `.tscn` file. At seed 0 it has
/// the bits of Godot's `get_noise_2d`, or `in_3d` of `get_noise_3d`.
///
/// ```
/// let file = "[gd_resource type=\"FastNoiseLite\" format=3]\n\n[resource]\nseed = 7\n";
/// let imported = noisefield::import_godot(file, false)?;
/// assert!(imported.recipe.contains("type=\"opensimplex2s\""));
/// # Ok::<(), noisefield::Error>(())
/// ```
pub fn import_godot(text: &str, in_3d: bool) -> Result<Imported> {
    if text.len() > MAX_BYTES {
        return Err(Error::limit(Span::default(), "the file passes the limit of 64 MiB"));
    }
    let sections = text::sections(text)?;
    let of_class = |classes: &[&str]| {
        Vec::from_iter(
            sections.iter().filter(|each| each.is_resource() && classes.contains(&each.class)),
        )
    };
    let (found, textures) =
        (of_class(&["FastNoiseLite"]), of_class(&["NoiseTexture2D", "NoiseTexture3D"]));
    if found.is_empty() {
        return Err(no_noise(&sections));
    }
    if found.len() + textures.len() > MAX_RESOURCES {
        let message = format!("the file passes the limit of {MAX_RESOURCES} noises and textures");
        return Err(Error::limit(Span::default(), message));
    }
    let call = if in_3d { "get_noise_3d" } else { "get_noise_2d" };
    let mut imported = Imported {
        recipe: format!("# From Godot: `{call}`. A unit is a pixel, so look with --extent 512.\n"),
        warnings: Vec::new(),
    };
    let (mut names, mut noises, mut output) =
        (Names::new(&sections), HashMap::new(), String::new());
    for section in &found {
        output = names.of(section, "noise");
        let prefix = if found.len() > 1 { format!("{output}_") } else { String::new() };
        let noise =
            Noise::read(section, |param| names.unique(&(prefix.clone() + param)), &mut imported)?;
        imported.recipe += &format!("{output} = {}\n", noise.call(in_3d.then_some("z")));
        noises.insert(section.id, (output.clone(), noise));
    }
    let length = imported.recipe.len();
    for section in textures {
        let name = names.of(section, "color");
        texture::write(section, &name, &sections, &noises, in_3d, &mut imported)?;
    }
    if imported.recipe.len() > length {
        imported.recipe += &format!("{output}\n");
    }
    let elsewhere = sections.iter().filter(|each| each.is_external_noise());
    imported.warnings.extend(elsewhere.map(|each| format!("import `{}` on its own", each.path)));
    Ok(imported)
}

fn no_noise(sections: &[Section]) -> Error {
    let help = match sections.iter().find(|each| each.is_external_noise()) {
        Some(other) => format!("it uses `{}`: import that file", other.path),
        None if sections.iter().any(|each| each.class == "OpenSimplexNoise") => {
            "`OpenSimplexNoise` is Godot 3's, and another noise".into()
        }
        None => {
            "for one that a script makes, write its settings into `fastnoiselite(x, y, …)`".into()
        }
    };
    Error::call("the file holds no FastNoiseLite resource").with_help(help)
}

/// Gives out distinct names for stages and params.
struct Names<'a> {
    /// By a resource's id: the first section that uses it, and as which property.
    users: HashMap<&'a str, (&'a Section<'a>, &'a str)>,
    taken: HashSet<String>,
    renamed: usize,
}

impl<'a> Names<'a> {
    fn new(sections: &'a [Section<'a>]) -> Self {
        let uses = sections.iter().rev().flat_map(|user| {
            let properties = user.properties.iter();
            properties.filter_map(move |each| Some((each.sub_resource()?, (user, each.name))))
        });
        let taken = ["x", "y", "z", "t", "pi", "true", "false"].map(String::from);
        Self { users: uses.collect(), taken: taken.into_iter().collect(), renamed: 1 }
    }

    /// After the resource's own name, or else the property or the node that holds it.
    fn of(&mut self, mut section: &'a Section<'a>, otherwise: &str) -> String {
        let mut name = section.name();
        // A noise lies in a texture, in a material, in a node.
        for _ in 0..3 {
            let Some(&(user, property)) = self.users.get(section.id).filter(|_| name.is_empty())
            else {
                break;
            };
            let property = property.rsplit('/').next().unwrap_or_default();
            section = user;
            name = if matches!(property, "noise" | "texture") { user.name() } else { property };
        }
        let words = name.split(|letter: char| !letter.is_alphabetic() && !letter.is_ascii_digit());
        let words: Vec<_> =
            words.filter(|word| !word.is_empty() && word.len() < 40).take(4).collect();
        match words.join("_").to_lowercase() {
            name if !name.starts_with(char::is_alphabetic) => self.unique(otherwise),
            name if self.taken.contains(&name) => self.unique(&format!("{name}_{otherwise}")),
            name => self.unique(&name),
        }
    }

    fn unique(&mut self, wanted: &str) -> String {
        let mut name: String =
            wanted.chars().filter(|&c| c.is_alphanumeric() || c == '_').collect();
        let stem = name.clone();
        while !self.taken.insert(name.clone()) {
            self.renamed += 1;
            name = format!("{stem}{}", self.renamed);
        }
        name
    }
}
