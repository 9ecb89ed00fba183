// noisefield: procedural noise from a recipe, with the same bits everywhere.
//
// - A function that can fail returns a status, and noisefield_last_error() has the cause.
// - A function that makes a field writes it to `out`, or null if it fails. Free each field with
//   noisefield_free(), once, when no thread is using it.
// - A null pointer gives an error, unless it stands for an array of no items. Any other pointer
//   must be valid for as many items as the call says. Text is UTF-8, and ends in a NUL.
// - Any thread may call any function. Each works on the caller's thread alone.
// - Results do not depend on the thread's floating-point mode, such as flush-to-zero. A call leaves
//   that mode as it found it.
// - A later release may add functions and error codes. It changes no function, struct or code.
//
// Made by `cargo run -p noisefield-header`. Do not edit.

#ifndef NOISEFIELD_H
#define NOISEFIELD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a call went. After a failure, `noisefield_last_error` has the cause.
typedef enum {
    // It worked.
    NOISEFIELD_OK = 0,
    // The recipe is wrong.
    NOISEFIELD_ERROR_RECIPE = 1,
    // The recipe is too large, too deep or too much work.
    NOISEFIELD_ERROR_LIMIT = 2,
    // An argument is wrong, such as an unknown name or a value out of range.
    NOISEFIELD_ERROR_ARGUMENT = 3,
    // A pointer is null.
    NOISEFIELD_ERROR_NULL = 4,
    // The buffer is too short. Nothing was written.
    NOISEFIELD_ERROR_SHORT_BUFFER = 5,
    // A bug in noisefield. Please report it.
    NOISEFIELD_ERROR_INTERNAL = 6,
} noisefield_status;

// A compiled recipe, with its seed and params. It never changes, so threads share it freely.
typedef struct noisefield_field noisefield_field;

// Evenly spaced samples. Sample `i` of an axis lies at `origin + (start + i) * step`, so any chunk
// has the bits of the whole grid.
typedef struct {
    // The samples along x, y and z. An axis that the grid lacks has 1.
    size_t size[3];
    // Their spacing.
    double step[3];
    // Where sample 0 lies.
    double origin[3];
    // The index of the first sample: how a chunk says where it is.
    int64_t start[3];
    // The value of `t`.
    double time;
} noisefield_grid;

// A box of inputs.
typedef struct {
    // The least x, y, z and t.
    double low[4];
    // The greatest.
    double high[4];
} noisefield_box;

// Two values that no channel of any sample passes. They may be infinite.
typedef struct {
    // No sample is less.
    float low;
    // No sample is greater.
    float high;
} noisefield_range;

// What there is to know of a field.
typedef struct {
    // How many floats a sample has.
    size_t channels;
    // How many params the recipe has.
    size_t params;
    // How many stages it has. Its own output is the last.
    size_t stages;
    // How many warnings compiling it gave.
    size_t warnings;
    // The seed.
    uint32_t seed;
    // Whether the channels are an sRGB colour, and not data.
    bool is_color;
} noisefield_info;

// A number that a recipe lets its caller set.
typedef struct {
    // Its name.
    const char *name;
    // Its value in this field.
    double value;
    // Its value in the recipe.
    double default_value;
    // The least value that it takes, or minus infinity.
    double low;
    // The greatest, or infinity.
    double high;
    // Whether changing it compiles the recipe again, as when it sets `octaves`.
    bool shapes_code;
} noisefield_param;

// A named line of a recipe.
typedef struct {
    // Its name.
    const char *name;
    // 1 for a number, 2 to 4 for a vector.
    size_t channels;
    // Whether it is an sRGB colour.
    bool is_color;
} noisefield_stage;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Compiles a recipe, with seed 0.
noisefield_status noisefield_parse(const char *recipe, noisefield_field **out);

// Compiles a built-in recipe, such as "terrain", with seed 0.
noisefield_status noisefield_preset(const char *name, noisefield_field **out);

// The same field with another seed. Compiles nothing.
noisefield_status noisefield_with_seed(const noisefield_field *field,
                                       uint32_t seed,
                                       noisefield_field **out);

// The same field with a param set. Compiles nothing, unless the param shapes the code.
noisefield_status noisefield_with_param(const noisefield_field *field,
                                        const char *name,
                                        double value,
                                        noisefield_field **out);

// The field whose channels are those of `count` named stages, evaluated in one pass that shares
// their work. The stages are as the recipe has them, so this comes before tiling and deriving.
noisefield_status noisefield_outputs(const noisefield_field *field,
                                     const char *const *stages,
                                     size_t count,
                                     noisefield_field **out);

// The field inside `tile`, repeating after these sizes. 0 is for never.
noisefield_status noisefield_tiled(const noisefield_field *field,
                                   double x,
                                   double y,
                                   double z,
                                   double t,
                                   noisefield_field **out);

// The field of an expression in which `output` is this one, such as "normal(output)".
noisefield_status noisefield_derive(const noisefield_field *field,
                                    const char *expression,
                                    noisefield_field **out);

// Frees a field, and does nothing with null. Fields that were made from it live on.
void noisefield_free(noisefield_field *field);

// Writes every channel at one point to `values`, which has room for `capacity` floats.
noisefield_status noisefield_sample(const noisefield_field *field,
                                    double x,
                                    double y,
                                    double z,
                                    double t,
                                    float *values,
                                    size_t capacity);

// Writes every channel at `count` points, as `[point][channel]`. A point has `dimensions`
// coordinates, 1 to 4, for x, y, z and t. Those that it lacks are 0, but t is then `time`.
noisefield_status noisefield_sample_many(const noisefield_field *field,
                                         const float *points,
                                         size_t count,
                                         size_t dimensions,
                                         double time,
                                         float *values,
                                         size_t capacity);

// `noisefield_sample_many` for 64-bit points, as a recipe with `precision double` wants.
noisefield_status noisefield_sample_many_double(const noisefield_field *field,
                                                const double *points,
                                                size_t count,
                                                size_t dimensions,
                                                double time,
                                                float *values,
                                                size_t capacity);

// Writes every channel at each sample of a grid, as `[z][y][x][channel]`. This is the fastest way.
noisefield_status noisefield_fill(const noisefield_field *field,
                                  const noisefield_grid *grid,
                                  float *values,
                                  size_t capacity);

// Proves a range for all samples in a box. The smaller the box, the tighter the range.
noisefield_status noisefield_bounds(const noisefield_field *field,
                                    const noisefield_box *region,
                                    noisefield_range *out);

// `noisefield_bounds` for the box that a grid's samples lie in.
noisefield_status noisefield_grid_bounds(const noisefield_field *field,
                                         const noisefield_grid *grid,
                                         noisefield_range *out);

// Describes a field.
noisefield_status noisefield_get_info(const noisefield_field *field, noisefield_info *out);

// Describes a param. Its name lasts as long as the field.
noisefield_status noisefield_get_param(const noisefield_field *field,
                                       size_t index,
                                       noisefield_param *out);

// Describes a stage. Its name lasts as long as the field.
noisefield_status noisefield_get_stage(const noisefield_field *field,
                                       size_t index,
                                       noisefield_stage *out);

// Gives a warning: what compiled, but perhaps not as it was meant. It lasts as long as the field.
noisefield_status noisefield_get_warning(const noisefield_field *field,
                                         size_t index,
                                         const char **out);

// The name of a built-in recipe, or null past the last.
const char *noisefield_preset_name(size_t index);

// The library's version, such as "1.2.3".
const char *noisefield_version(void);

// The cause of this thread's last failure, with its place in the recipe and the likely fix, or ""
// if there was none. The text lasts until the thread's next failure.
const char *noisefield_last_error(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* NOISEFIELD_H */
