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
    // The caller asked to stop.
    NOISEFIELD_ERROR_CANCELLED = 7,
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

// The pixels of a recipe's `image`.
typedef struct {
    // What the recipe calls it.
    const char *name;
    // As [y][x][channel]. The first row is at v = 0.
    const float *values;
    // The pixels in a row.
    size_t width;
    // The rows.
    size_t height;
    // From 1 to 4.
    size_t channels;
    // Whether three or four channels are an sRGB colour, and not data.
    bool is_color;
} noisefield_image;

// What `noisefield_scatter` is asked for.
typedef struct {
    // The least distance between two points.
    double spacing;
    // The region's least x and y.
    double low[2];
    // Its far edges, which are left out.
    double high[2];
    // The stage that gives the share of points to keep, or null to keep all.
    const char *density;
    // The stages whose values each point gets.
    const char *const *stages;
    // How many those are.
    size_t stage_count;
} noisefield_scatter_options;

// Scattered points. Free them with `noisefield_free_points`.
typedef struct {
    // As `[point][column]`: x, y, a random number from 0 up to 1, then the stages' channels.
    double *values;
    // How many points there are.
    size_t count;
    // How many numbers each has.
    size_t columns;
} noisefield_points;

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

// A number that a recipe lets its caller set. A vector or a colour has one for each component.
typedef struct {
    // Its name: "scale", or for a component "town.x" or "tint.r".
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

// The seed that stands for any of 64 bits. Cast an unsigned one. Those that fit 32 bits only wrap.
uint32_t noisefield_fold_seed(int64_t seed);

// The same field with a param set. Compiles nothing, unless the param shapes the code.
noisefield_status noisefield_with_param(const noisefield_field *field,
                                        const char *name,
                                        double value,
                                        noisefield_field **out);

// The same for all `count` components of a vector, or of a colour from 0 to 1.
noisefield_status noisefield_with_vector(const noisefield_field *field,
                                         const char *name,
                                         const double *values,
                                         size_t count,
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

// Compiles a recipe with its `count` images, whose pixels it copies, and with seed 0.
noisefield_status noisefield_parse_with_images(const char *recipe,
                                               const noisefield_image *images,
                                               size_t count,
                                               noisefield_field **out);

// Computes the rasters of `erode`, `blur` and their like now. Otherwise the first sample does.
// `progress` may be null. It hears the share that is done, on this thread, and returns false to stop,
// which gives NOISEFIELD_ERROR_CANCELLED. It must not sample the field.
noisefield_status noisefield_prepare(const noisefield_field *field,
                                     bool (*progress)(float done, void *context),
                                     void *context);

// Places points in the plane z = 0, no two closer than a spacing. Regions that are made apart give
// exactly the points of the whole. After a failure, `out` holds no points.
noisefield_status noisefield_scatter(const noisefield_field *field,
                                     const noisefield_scatter_options *options,
                                     noisefield_points *out);

// Frees what `noisefield_scatter` wrote to `points`, and leaves no points there. Does nothing with null.
void noisefield_free_points(noisefield_points *points);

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
