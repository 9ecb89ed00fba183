//! What a shader can be printed for.

/// A shading language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// WebGPU's.
    Wgsl,
    /// GLSL 4.30.
    Glsl,
    /// GLSL ES 3.00, which is WebGL 2's.
    GlslEs,
    /// HLSL.
    Hlsl,
}

/// A host that a shader can be printed for, ready to paste.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Template {
    /// Shadertoy's Image tab.
    Shadertoy,
    /// A JavaScript module with a three.js material for `WebGLRenderer`, which displaces any mesh.
    Three,
    /// A `canvas_item` shader for Godot 4.3 or later.
    Godot,
    /// An unlit Unity shader.
    Unity,
    /// A JavaScript module with a TSL node and such a material for three.js's `WebGPURenderer`.
    Tsl,
}

impl Template {
    /// The language that the host has.
    pub fn language(self) -> Language {
        match self {
            Self::Shadertoy | Self::Three => Language::GlslEs,
            Self::Tsl => Language::Wgsl,
            Self::Godot => Language::Glsl,
            Self::Unity => Language::Hlsl,
        }
    }
}
