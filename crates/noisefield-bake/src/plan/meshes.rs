//! The plan's checks and steps for meshes.

use std::path::Path;

use super::Plan;
use super::ranges::Ranges;
use crate::device::Sampler;
use crate::error::{Result, refuse};
use crate::mesh::glb::{Glb, Layout, Output};
use crate::mesh::sphere::Sphere;
use crate::mesh::surface::Surface;
use crate::mesh::{Shape, height, sphere, surface};
use crate::pipeline::Pipeline;
use crate::settings::{Inside, MeshKind, Part};
use crate::staging::folder_of;
use crate::tally::Tally;

/// A sphere's default displacement, as a share of its radius.
const SPHERE_HEIGHT: f64 = 0.1;

/// What evaluates a bake's main field, and a mesh's slopes and paint.
pub(super) struct Samplers<'a> {
    pub main: &'a dyn Sampler,
    pub slopes: Option<&'a dyn Sampler>,
    pub paint: Option<&'a dyn Sampler>,
}

impl Plan {
    pub(super) fn check_mesh(&self) -> Result<()> {
        let (area, kind) = (&self.settings.area, self.mesh_kind());
        let sides = area.sides();
        if kind == MeshKind::Sphere && self.settings.series.tiles.is_some() {
            return refuse("--tiles: a sphere is one mesh, and comes in no tiles");
        }
        if area.steps().contains(&0.0) {
            return refuse("a mesh needs a --step or --extent other than 0");
        }
        let (vertices, triangles) = match kind {
            MeshKind::Surface if sides[2] < 2 => {
                return refuse("--mesh surface needs a volume, such as --size 128x128x128");
            }
            MeshKind::Surface => return Ok(()),
            _ if sides[2] > 1 => return refuse("--size: only --mesh surface takes a depth"),
            MeshKind::Sphere if area.tile => {
                return refuse("--tile: a sphere has no edges to join");
            }
            MeshKind::Sphere => sphere::counts(sides[0]),
            MeshKind::Height => height::counts(sides),
        };
        self.layout().check(vertices, triangles)
    }

    /// Gives the count of its values, and the number of its triangles.
    pub(super) fn write_mesh(
        &self,
        out: &mut dyn Output,
        path: &Path,
        part: Part,
        ranges: &Ranges,
        samplers: &Samplers,
        pipeline: &mut Pipeline,
    ) -> Result<(Tally, u64)> {
        let (area, mesh, kind) = (&self.settings.area, &self.settings.mesh, self.mesh_kind());
        let time = self.time_of(part.frame.unwrap_or(0));
        let (grid, steps) = (area.tile_grid(part.place(), time)?, area.steps());
        let [x, y, z] = [0, 1, 2].map(|axis| grid.position(axis, 0));
        // Far from the origin, `f32` positions would lose the detail that double precision kept.
        let anchor = match kind {
            _ if !self.fields.main.is_double() => [0.0; 3],
            MeshKind::Height => [x, 0.0, -y],
            MeshKind::Sphere | MeshKind::Surface => [x, y, z],
        };
        let usual_height =
            if kind == MeshKind::Sphere { SPHERE_HEIGHT * area.radius() } else { 1.0 };
        let shape = Shape {
            slopes: samplers.slopes.expect("a mesh's fields include its slopes"),
            paint: samplers.paint.map(|paint| (paint, ranges.applied_to(self.tone))),
            height: self.settings.look.height.unwrap_or(usual_height),
            anchor,
        };
        let record = self.record_of(part, Some(&grid).filter(|_| kind != MeshKind::Sphere), ranges);
        let mut tally = Tally::default();
        let mut glb = Glb::begin(out, &mut tally, folder_of(path), self.layout(), anchor, record)?;
        match kind {
            MeshKind::Height => {
                height::write(&mut glb, &shape, &grid, steps[0] * steps[1] < 0.0, pipeline)?
            }
            MeshKind::Sphere => {
                let sphere = Sphere {
                    around: area.sides()[0],
                    center: area.origin,
                    radius: area.radius(),
                    time,
                };
                sphere::write(&mut glb, &shape, &sphere, pipeline)?;
            }
            MeshKind::Surface => {
                let (field, values, closed) = (&self.fields.main, samplers.main, mesh.closed);
                let level = mesh.level.unwrap_or(0.0) as f32;
                let sign = if mesh.inside == Some(Inside::Below) { -1.0 } else { 1.0 };
                let (origin, start) = (area.origin, area.tile_start(part.place()));
                let surface = Surface {
                    field,
                    values,
                    grid,
                    origin,
                    start,
                    steps,
                    time,
                    level,
                    sign,
                    closed,
                };
                surface::write(&mut glb, &shape, &surface, pipeline)?;
            }
        }
        let triangles = glb.finish()?;
        Ok((tally, triangles))
    }

    /// Refuses an empty mesh. `has_surface` tells whether any so far has a triangle.
    pub(super) fn check_surface(
        &self,
        part: Part,
        triangles: u64,
        has_surface: bool,
    ) -> Result<()> {
        // A tile may be all air or all solid, but not every tile of a set.
        let series = &self.settings.series;
        let is_last = self.files.last().is_some_and(|last| last.1 == part);
        let is_excused =
            series.tiles.is_some() && (has_surface || !is_last || series.only.tile.is_some());
        if triangles == 0 && !is_excused {
            return refuse(
                "the field does not cross its level inside the grid, so there is no surface; \
                 change --level, or move the grid with --origin and --extent",
            );
        }
        Ok(())
    }

    fn mesh_kind(&self) -> MeshKind {
        self.settings.mesh.kind.unwrap_or(MeshKind::Height)
    }

    fn layout(&self) -> Layout {
        Layout { uv: self.mesh_kind() == MeshKind::Height, color: self.fields.paint.is_some() }
    }
}
