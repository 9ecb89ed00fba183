//! The words that cannot name an export, since its language or its host has a use for them.

use super::target::{Language, Template};

/// Common keywords, and what exports and templates themselves call or declare.
const EVERYWHERE: &str = "abs array asfloat asuint attribute bitcast bool break buffer case \
    centroid class const continue cos default discard do double else enum exp f16 f32 false filter \
    flat float float2 float3 float4 floatBitsToUint floor fma fn for fragment half highp i32 if in \
    inout input int layout let line log loop lowp main matrix max mediump min mod noise noise1 \
    noise2 noise3 noise4 out output override p packed params patch point precise precision return \
    round roundEven sample sampler seed select self set shared sin smooth sqrt static struct switch \
    target texture this triangle true type u32 uint uintBitsToFloat uniform value var varying \
    varyings vec2 vec2f vec3 vec3f vec4 vec4f vector vertex void while zero";

const GLSL: &str = "active asm cast coherent common extern external fixed goto inline interface \
    invariant long namespace noinline noperspective partition public readonly resource restrict \
    short sizeof subroutine superp template typedef union unsigned using volatile writeonly";

/// GLSL ES and Godot let nothing overload a built-in function.
const GLSL_FUNCTIONS: &str = "acos acosh all any asin asinh atan atanh ceil clamp cosh cross dFdx \
    dFdy degrees determinant distance dot equal exp2 faceforward floatBitsToInt fract fwidth \
    greaterThan greaterThanEqual intBitsToFloat inverse inversesqrt isinf isnan length lessThan \
    lessThanEqual log2 matrixCompMult mix modf normalize not notEqual outerProduct pow radians \
    reflect refract sign sinh smoothstep step tan tanh texelFetch transpose trunc";

/// Its keywords and hints, its further functions, and the built-ins of a `canvas_item` shader.
const GODOT: &str = "bitCount bitfieldExtract bitfieldInsert bitfieldReverse findLSB findMSB frexp \
    global group_uniforms imulExtended instance instance_index ldexp light render_mode \
    repeat_disable repeat_enable screen_uv_to_sdf sdf_to_screen_uv shader_type source_color \
    stencil_mode uaddCarry umulExtended usubBorrow \
    AT_LIGHT_PASS CANVAS_MATRIX COLOR CUSTOM0 CUSTOM1 E FRAGCOORD INSTANCE_CUSTOM INSTANCE_ID LIGHT \
    LIGHT_COLOR LIGHT_DIRECTION LIGHT_ENERGY LIGHT_IS_DIRECTIONAL LIGHT_POSITION LIGHT_VERTEX \
    MODEL_MATRIX NORMAL NORMAL_MAP NORMAL_MAP_DEPTH NORMAL_TEXTURE PI POINT_COORD \
    POINT_SIZE REGION_RECT SCREEN_MATRIX SCREEN_PIXEL_SIZE SCREEN_UV SHADOW_MODULATE SHADOW_VERTEX \
    SPECULAR_SHININESS SPECULAR_SHININESS_TEXTURE TAU TEXTURE TEXTURE_PIXEL_SIZE TIME UV VERTEX \
    VERTEX_ID";

const WGSL: &str = "abstract active alias as asm async auto await become cast catch coherent \
    common compile concept continuing crate debugger delete diagnostic enable explicit export \
    extends extern external final finally friend from get goto impl implements import inline \
    interface macro match meta module move mut mutable namespace new nil null of operator package \
    partition pass priv protected pub public readonly ref register require requires resource \
    restrict sizeof snorm std super template throw trait try typedef typeof union unless unorm \
    unsafe unsized use using virtual volatile wgsl where with yield";

const HLSL: &str = "auto catch cbuffer char compile delete dword explicit export extern friend goto \
    groupshared inline interface linear long mutable namespace new operator pass private protected \
    public register short signed sizeof snorm string technique template throw try typedef union \
    unorm unsigned using virtual volatile";

pub(super) fn is_taken(name: &str, language: Language, host: Option<Template>) -> bool {
    let of_language = match language {
        Language::Wgsl => [WGSL, ""],
        Language::Hlsl => [HLSL, ""],
        Language::Glsl => [GLSL, ""],
        Language::GlslEs => [GLSL, GLSL_FUNCTIONS],
    };
    let of_host = match host {
        None => ["", ""],
        Some(Template::Shadertoy) => ["fragColor fragCoord iResolution iTime mainImage", ""],
        Some(Template::Three) => {
            ["PI diffuse emissive metalness opacity place rand roughness saturate", ""]
        }
        // It holds GLSL as well.
        Some(Template::Tsl) => [GLSL, GLSL_FUNCTIONS],
        Some(Template::Godot) => [GODOT, GLSL_FUNCTIONS],
        Some(Template::Unity) => ["", ""],
    };
    let is_glsl = matches!(language, Language::Glsl | Language::GlslEs);
    let lists = [EVERYWHERE].into_iter().chain(of_language).chain(of_host);
    lists.flat_map(str::split_ascii_whitespace).any(|word| word == name)
        || has_reserved_prefix(name)
        || is_glsl && is_glsl_type(name)
        || host == Some(Template::Godot) && is_in_godots_families(name)
}

/// Whether GLSL keeps for itself the names that begin with `name` and `_`.
pub(super) fn has_reserved_prefix(name: &str) -> bool {
    matches!(name.split('_').next(), Some("gl" | "GL" | "webgl"))
}

fn is_glsl_type(name: &str) -> bool {
    let family = name.trim_end_matches(['2', '3', '4', 'x']);
    family != name && ["mat", "bvec", "ivec", "uvec", "dvec"].contains(&family)
}

fn is_in_godots_families(name: &str) -> bool {
    let families = "dFd filter_ fwidth hint_ isampler packHalf packSnorm packUnorm sampler texture \
        unpack usampler";
    families.split(' ').any(|family| name.starts_with(family))
        || format!("{name}_").contains(GODOT_ESCAPE)
}

/// Godot reads this as `_` wherever a name has it.
pub(super) const GODOT_ESCAPE: &str = "dus_";
