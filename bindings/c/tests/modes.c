// The caller's floating-point mode changes no bit, and outlasts each call.

#include <fenv.h>

#include "check.h"

#if defined(__aarch64__)
#define FLUSH_TO_ZERO (1u << 24)
static unsigned get_mode(void) { return __builtin_aarch64_get_fpcr(); }
static void set_mode(unsigned mode) { __builtin_aarch64_set_fpcr(mode); }
#else
#include <xmmintrin.h>
// With "denormals are zero". The six lowest bits are no part of the mode.
#define FLUSH_TO_ZERO 0x8040u
static unsigned get_mode(void) { return _mm_getcsr() & ~0x3Fu; }
static void set_mode(unsigned mode) { _mm_setcsr(mode); }
#endif

enum { SIDE = 48, FLOATS = SIDE * SIDE * 4 };

typedef struct {
    float grid[FLOATS], points[8], point[4];
    noisefield_range range;
} results;

// Far out, the first passes through subnormal numbers. The second has them as constants.
static const char recipe[] =
    "param k = 1; vec(normalize(gradient(exp(-(x*x + y*y)))), 1e-20 * 1e-20 * x, k * perlin(x, y))";

static void evaluate(results *out) {
    static const noisefield_grid grid = {.size = {SIDE, SIDE, 1}, .step = {0.21, 0.21}};
    static const double points[] = {4.7, 4.9, 6.8, 6.9};
    unsigned mode = get_mode();
    noisefield_field *parsed, *field;
    WORKS(noisefield_parse(recipe, &parsed));
    WORKS(noisefield_with_param(parsed, "k", 1e-40, &field));
    WORKS(noisefield_fill(field, &grid, out->grid, FLOATS));
    WORKS(noisefield_sample_many_double(field, points, 2, 2, 0, out->points, 8));
    WORKS(noisefield_sample(field, 4.7, 4.9, 0, 0, out->point, 4));
    WORKS(noisefield_grid_bounds(field, &grid, &out->range));
    REFUSED(noisefield_fill(field, &grid, out->grid, 1), SHORT_BUFFER, "room");
    noisefield_free(parsed);
    noisefield_free(field);
    CHECK(get_mode() == mode);
}

int main(void) {
    static results usual, found;
    evaluate(&usual);
    CHECK(usual.point[2] > 0 && usual.point[2] < 1e-38f);

    unsigned mode = get_mode();
    set_mode(mode | FLUSH_TO_ZERO);
    evaluate(&found);
    set_mode(mode);
    CHECK(memcmp(&usual, &found, sizeof usual) == 0);

    CHECK(fesetround(FE_UPWARD) == 0);
    evaluate(&found);
    CHECK(memcmp(&usual, &found, sizeof usual) == 0);
}
