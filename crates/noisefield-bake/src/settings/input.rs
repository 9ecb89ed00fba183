use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use noisefield::Image;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The file of one of a recipe's images. A record keeps its name and digest, and no pixel.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Input {
    file: String,
    sha256: String,
    #[serde(skip)]
    pixels: Option<Image>,
}

impl PartialEq for Input {
    fn eq(&self, other: &Self) -> bool {
        self.sha256 == other.sha256
    }
}

impl Input {
    /// Decodes the file.
    pub fn open(path: &Path) -> io::Result<Self> {
        let pixels = Some(Image::open(path).map_err(io::Error::other)?);
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { file, sha256: digest(path)?, pixels })
    }

    /// The name to look for beside a baked file. That file may be anyone's, so a path is refused.
    pub fn file(&self) -> io::Result<&str> {
        let is_plain = Path::new(&self.file).file_name() == Some(self.file.as_ref());
        let refusal = || io::Error::other("the record names it by a path, which is not followed");
        if is_plain { Ok(&self.file) } else { Err(refusal()) }
    }

    /// Decodes `path`, if that is the file which was recorded.
    pub fn reopen(&self, path: &Path) -> io::Result<Self> {
        let shown = path.display();
        if !path.is_file() {
            return Err(io::Error::other(format!("{shown} is missing")));
        }
        if digest(path)? != self.sha256 {
            return Err(io::Error::other(format!("{shown} has changed since the bake")));
        }
        Self::open(path)
    }

    /// Those of a file that has been opened.
    pub fn pixels(&self) -> Option<Image> {
        self.pixels.clone()
    }
}

fn digest(path: &Path) -> io::Result<String> {
    let (mut file, mut hasher) = (BufReader::new(File::open(path)?), Sha256::new());
    while let bytes @ [_, ..] = file.fill_buf()? {
        hasher.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}
