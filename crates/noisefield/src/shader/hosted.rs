//! An export for `noisefield-gpu`, with what that crate must know of it.

/// WGSL that defines `field`, and `field_with` if there are params. It is exact if the host's
/// `field_add`, `field_sub`, `field_mul` and `field_zero` are. If the field has
/// [texels](crate::Field::hosted_texels), the host puts them in the array `field_texels`.
#[derive(Clone, Debug)]
pub struct HostedShader {
    /// The structs and functions.
    pub source: String,
    /// What `source` reads by index. The host declares each, in the memory that suits it.
    pub tables: Vec<HostedTable>,
    /// What picks each channel from the result, such as `.x`.
    pub channels: Vec<String>,
    /// The members of `field_Params`, as indices into the field's params.
    pub params: Vec<usize>,
    /// How many statements its functions have in all.
    pub statements: usize,
    /// Whether it reads `field_texels`.
    pub has_texels: bool,
    /// Whether any of them loops.
    pub has_loops: bool,
    /// Whether threads may leave a loop at different rounds.
    pub has_breaks: bool,
}

/// An array of constants.
#[derive(Clone, Debug)]
pub struct HostedTable {
    /// What the source calls it.
    pub name: String,
    /// Its type, such as `array<f32, 8>`.
    pub ty: String,
    /// A constant expression of that type.
    pub value: String,
    /// Its size in bytes.
    pub size: usize,
}
