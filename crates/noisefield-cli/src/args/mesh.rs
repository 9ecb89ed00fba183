use clap::Args;
use noisefield_bake::{Inside, Mesh, MeshKind};

use super::{Switch, numbers, set};

#[derive(Args)]
#[command(next_help_heading = "Mesh (.glb)")]
pub(crate) struct MeshArgs {
    /// The kind of mesh [default: surface for a 3D size, or for a recipe with z and no size; else height]
    #[arg(long, value_name = "KIND", ignore_case = true)]
    mesh: Option<MeshKind>,

    /// The stage that colours the vertices [default: the output, if it is a colour]
    #[arg(long, value_name = "STAGE")]
    color: Option<String>,

    /// The field's value on a surface [default: 0]
    #[arg(long, value_name = "VALUE", value_parser = numbers::finite, allow_hyphen_values = true)]
    level: Option<f64>,

    /// The values that are solid [default: above]
    #[arg(long, value_name = "SIDE", ignore_case = true)]
    inside: Option<Inside>,

    /// Caps a surface where it meets the grid's box
    #[arg(long, switch = "true")]
    closed: Option<bool>,
}

impl MeshArgs {
    pub fn apply(&self, mesh: &mut Mesh) {
        set(&mut mesh.kind, self.mesh);
        set(&mut mesh.color, self.color.clone());
        set(&mut mesh.level, self.level);
        set(&mut mesh.inside, self.inside);
        set(&mut mesh.closed, self.closed);
    }
}
