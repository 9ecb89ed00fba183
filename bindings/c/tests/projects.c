// Images, rasters, vector params and long seeds.

#include "check.h"

static float at(const noisefield_field *field, double x, double y) {
    const double point[2] = {x, y};
    float values[4];
    WORKS(noisefield_sample_many_double(field, point, 1, 2, 0, values, 4));
    return values[0];
}

static void images(void) {
    const char *recipe = "image mask = 'mask.png'; mask(x, y)";
    float pixels[2] = {3, 5};
    noisefield_image mask = {.name = "mask", .values = pixels, .width = 1, .height = 2, .channels = 1};
    noisefield_field *field;
    WORKS(noisefield_parse_with_images(recipe, &mask, 1, &field));
    pixels[0] = 0;
    CHECK(at(field, 0.5, 0.25) == 3 && at(field, 0.5, 0.5) == 4);
    noisefield_free(field);

    REFUSED(noisefield_parse(recipe, &field), RECIPE, "`mask`");
    REFUSED(noisefield_parse_with_images(recipe, NULL, 0, &field), RECIPE, "`mask`");
    mask.values = NULL;
    REFUSED(noisefield_parse_with_images(recipe, &mask, 1, &field), NULL, "values");
    mask.width = SIZE_MAX;
    CHECK(noisefield_parse_with_images(recipe, &mask, 1, &field) != NOISEFIELD_OK);
}

static bool count_down(float done, void *left) {
    CHECK(0 <= done && done <= 1);
    return --*(int *)left > 0;
}

static void rasters(void) {
    noisefield_field *field;
    int left = 1;
    WORKS(noisefield_parse("area x=0..8, y=0..8, size=17; distance_to(x - 3)", &field));
    REFUSED(noisefield_prepare(field, count_down, &left), CANCELLED, "");
    WORKS(noisefield_prepare(field, NULL, NULL));
    CHECK(at(field, 1, 4) == 2);
    noisefield_free(field);
}

static void vectors_and_seeds(void) {
    noisefield_field *field, *moved;
    const double town[3] = {3, 4, 5};
    WORKS(noisefield_parse("param town = vec(1, 2); 10 * town.x + town.y", &field));
    WORKS(noisefield_with_vector(field, "town", town, 2, &moved));
    CHECK(at(moved, 0, 0) == 34);
    noisefield_free(moved);
    REFUSED(noisefield_with_vector(field, "town", town, 3, &moved), ARGUMENT, "town");
    noisefield_free(field);

    CHECK(noisefield_fold_seed(-1) == UINT32_MAX && noisefield_fold_seed(UINT32_MAX) == UINT32_MAX);
    CHECK(noisefield_fold_seed((int64_t)1 << 32) != noisefield_fold_seed((int64_t)2 << 32));
}

int main(void) {
    images();
    rasters();
    vectors_and_seeds();
    return 0;
}
