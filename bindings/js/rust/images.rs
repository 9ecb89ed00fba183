//! Pixels on their way in, as a recipe's images, and out, as a shader's textures.

use std::cell::RefCell;
use std::io;

use noisefield::{Field, Image, Texture};
use serde_json::{Value, json};

use crate::mailbox::{Outcome, SAMPLES, or_reply, text};

thread_local! {
    /// What the next `nf_parse` gets, by name.
    static PENDING: RefCell<Vec<(String, Image)>> = const { RefCell::new(Vec::new()) };
}

#[unsafe(no_mangle)]
extern "C" fn nf_forget_images() {
    PENDING.take();
}

/// The text is the name, and the samples are the pixels.
#[unsafe(no_mangle)]
extern "C" fn nf_image(width: usize, height: usize, channels: usize, is_color: bool) -> bool {
    let image = or_reply("", Image::new([width, height], channels, SAMPLES.take()));
    image
        .map(|image| PENDING.with_borrow_mut(|all| all.push((text(), image.color(is_color)))))
        .is_some()
}

pub fn parse(recipe: &str) -> Outcome<Field> {
    let given = PENDING.take();
    Field::parse_with(recipe, |name, _| match given.iter().find(|(other, _)| other == name) {
        Some((_, image)) => Ok(image.clone()),
        None => Err(io::Error::other("its pixels were not given with the recipe")),
    })
}

/// Puts their texels in the samples, and describes them.
pub fn send(textures: &[Texture]) -> Value {
    SAMPLES.set(Vec::from_iter(textures.iter().flat_map(|it| it.image.channels())).concat());
    let describe = |Texture { name, image, .. }: &Texture| json!({ "name": name, "width": image.size()[0], "height": image.size()[1] });
    textures.iter().map(describe).collect()
}
