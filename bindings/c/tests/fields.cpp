// Changing, describing and bounding fields. In C++, which the header serves too.

#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "check.h"

using Field = std::unique_ptr<noisefield_field, decltype(&noisefield_free)>;

template <typename Function, typename... Arguments>
static Field make(Function function, Arguments... arguments) {
    noisefield_field *field;
    WORKS(function(arguments..., &field));
    return Field(field, noisefield_free);
}

static noisefield_info info(const Field &field) {
    noisefield_info info;
    WORKS(noisefield_get_info(field.get(), &info));
    return info;
}

static std::vector<float> sample(const Field &field, double x, double y) {
    std::vector<float> values(info(field).channels);
    WORKS(noisefield_sample(field.get(), x, y, 0, 0, values.data(), values.size()));
    return values;
}

static Field world() {
    return make(noisefield_parse, "param gain = 2 in 0..4; param layers = 3\n"
                                  "slope = gain * x; hills = fbm(perlin(x, y), octaves=layers)\n"
                                  "paint = rgb(slope, hills, 0)");
}

static void describing() {
    Field field = make(noisefield_with_seed, world().get(), 9u);
    field = make(noisefield_with_param, field.get(), "gain", 3.0);
    noisefield_info about = info(field);
    CHECK(about.channels == 3 && about.params == 2 && about.stages == 3 && about.warnings == 0);
    CHECK(about.seed == 9 && about.is_color);

    noisefield_param gain, layers;
    WORKS(noisefield_get_param(field.get(), 0, &gain));
    WORKS(noisefield_get_param(field.get(), 1, &layers));
    CHECK(gain.name == std::string("gain") && gain.value == 3 && gain.default_value == 2);
    CHECK(gain.low == 0 && gain.high == 4 && !gain.shapes_code);
    CHECK(layers.low == -INFINITY && layers.high == INFINITY && layers.shapes_code);

    noisefield_stage paint;
    WORKS(noisefield_get_stage(field.get(), 2, &paint));
    CHECK(paint.name == std::string("paint") && paint.channels == 3 && paint.is_color);
    CHECK(std::string(noisefield_version()).find('.') != std::string::npos);
}

static void changing() {
    const char *names[] = {"hills", "slope"};
    Field both = make(noisefield_outputs, world().get(), names, 2u);
    std::vector<float> paint = sample(world(), 0.25, 0.7);
    CHECK(sample(both, 0.25, 0.7) == (std::vector<float>{paint[1], 0.5}));
    Field derived = make(noisefield_derive, both.get(), "diff(output.y, x)");
    CHECK(sample(derived, 0.25, 0.7) == std::vector<float>{2});

    Field hills = make(noisefield_outputs, world().get(), names, 1u);
    Field tiled = make(noisefield_tiled, hills.get(), 4.0, 0.0, 0.0, 0.0);
    CHECK(sample(tiled, 0.25, 0.7) == sample(tiled, 4.25, 0.7));
    CHECK(sample(hills, 0.25, 0.7) != sample(hills, 4.25, 0.7));

    const char *warning;
    Field cramped = make(noisefield_tiled, hills.get(), 0.3, 0.0, 0.0, 0.0);
    CHECK(info(cramped).warnings > 0);
    WORKS(noisefield_get_warning(cramped.get(), 0, &warning));
    CHECK(strstr(warning, "tile"));
}

static void points_of_each_length() {
    Field inputs = make(noisefield_parse, "vec(x, y, z, t)");
    const double point[] = {1, 2, 3, 4};
    const std::vector<float> expected[] = {{1, 0, 0, 9}, {1, 2, 0, 9}, {1, 2, 3, 9}, {1, 2, 3, 4}};
    for (size_t length = 1; length <= 4; length++) {
        std::vector<float> values(4);
        WORKS(noisefield_sample_many_double(inputs.get(), point, 1, length, 9, values.data(), 4));
        CHECK(values == expected[length - 1]);
    }

    Field far = make(noisefield_parse, "precision double; perlin(x, y)");
    const double apart[] = {1e9 + 0.25, 0.5, 1e9 + 0.5, 0.5};
    float values[2];
    WORKS(noisefield_sample_many_double(far.get(), apart, 2, 2, 0, values, 2));
    CHECK(values[0] != values[1] && values[1] == sample(far, apart[2], 0.5)[0]);
}

static void bounding() {
    Field sum = make(noisefield_parse, "x + 10 * y + 100 * z + 1000 * t");
    noisefield_range range;
    noisefield_box box = {{1, 2, 3, 4}, {5, 6, 7, 8}};
    WORKS(noisefield_bounds(sum.get(), &box, &range));
    CHECK(4320 < range.low && range.low <= 4321 && 8765 <= range.high && range.high < 8766);
    noisefield_grid grid = {{5, 5, 5}, {1, 1, 1}, {1, 2, 0}, {0, 0, 3}, 4};
    WORKS(noisefield_grid_bounds(sum.get(), &grid, &range));
    CHECK(4320 < range.low && range.low <= 4321 && 4765 <= range.high && range.high < 4766);
}

static void scattering() {
    Field world = make(noisefield_parse, "east = x > 5; height = x + 100 * y");
    const char *stages[] = {"height"};
    noisefield_scatter_options options = {0.5, {0, -3}, {10, 1}, "east", stages, 1};
    noisefield_points points;
    WORKS(noisefield_scatter(world.get(), &options, &points));
    CHECK(points.columns == 4 && 35 < points.count && points.count < 60);
    for (const double *row = points.values; row < points.values + 4 * points.count; row += 4) {
        CHECK(5 < row[0] && row[0] < 10 && -3 <= row[1] && row[1] < 1);
        CHECK(row[3] == sample(world, row[0], row[1])[0]);
    }
    noisefield_free_points(&points);
    CHECK(!points.values && points.count == 0);

    options = {0.5, {1, 1}, {1, 1}, nullptr, nullptr, 0};
    WORKS(noisefield_scatter(world.get(), &options, &points));
    CHECK(points.columns == 3 && points.count == 0);
    noisefield_free_points(&points);
    options.spacing = 0;
    REFUSED(noisefield_scatter(world.get(), &options, &points), ARGUMENT, "spacing");
    REFUSED(noisefield_scatter(world.get(), nullptr, &points), NULL, "options");
    noisefield_free_points(&points);
    noisefield_free_points(nullptr);
}

int main() {
    describing();
    changing();
    points_of_each_length();
    bounding();
    scattering();
}
