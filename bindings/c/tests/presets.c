// Every preset has the bits of the native command, by every way to sample it.

#define _POSIX_C_SOURCE 200809L
#include "check.h"

enum { WIDTH = 19, HEIGHT = 5, DEPTH = 2, POINTS = WIDTH * HEIGHT * DEPTH, ROOM = 4 * POINTS };

static const noisefield_grid grid = {
    .size = {WIDTH, HEIGHT, DEPTH},
    .step = {0.37, 1.3, 0.7},
    .origin = {0.1, 0.2, 0.3},
    .start = {-3, 1, 2},
    .time = 0.6,
};

static double points[POINTS][3];
static float float_points[POINTS][3];

static void place_points(void) {
    for (int i = 0; i < POINTS; i++) {
        int index[3] = {i % WIDTH, i / WIDTH % HEIGHT, i / WIDTH / HEIGHT};
        for (int axis = 0; axis < 3; axis++) {
            // Apart from the sum, so that no compiler fuses the two.
            volatile double offset = (double)(grid.start[axis] + index[axis]) * grid.step[axis];
            points[i][axis] = grid.origin[axis] + offset;
            float_points[i][axis] = (float)points[i][axis];
        }
    }
}

static void ask_the_command(const char *preset, float *values, size_t count) {
    static char command[100 * POINTS];
    char *end = command;
    end += sprintf(end, "\"$NOISEFIELD\" sample --preset %s --seed 7 --time 0.6", preset);
    for (int i = 0; i < POINTS; i++) {
        end += sprintf(end, " --at %.17g,%.17g,%.17g", points[i][0], points[i][1], points[i][2]);
    }
    FILE *output = popen(command, "r");
    CHECK(output);
    for (size_t i = 0; i < count; i++) CHECK(fscanf(output, "%f,", &values[i]) == 1);
    CHECK(pclose(output) == 0);
}

// Also spoils `values`, so that the next call has to write them again.
static int same_bits(float *values, const float *expected, size_t count) {
    int same = memcmp(values, expected, count * sizeof *values) == 0;
    memset(values, 0xff, count * sizeof *values);
    return same;
}

static void compare(const char *preset) {
    noisefield_field *unseeded, *field;
    noisefield_info info;
    WORKS(noisefield_preset(preset, &unseeded));
    WORKS(noisefield_with_seed(unseeded, 7, &field));
    WORKS(noisefield_get_info(field, &info));
    size_t count = POINTS * info.channels;
    float expected[ROOM], values[ROOM];
    ask_the_command(preset, expected, count);

    WORKS(noisefield_fill(field, &grid, values, ROOM));
    CHECK(same_bits(values, expected, count));
    WORKS(noisefield_sample_many(field, float_points[0], POINTS, 3, grid.time, values, ROOM));
    CHECK(same_bits(values, expected, count));
    WORKS(noisefield_sample_many_double(field, points[0], POINTS, 3, grid.time, values, ROOM));
    CHECK(same_bits(values, expected, count));
    for (int i = 0; i < POINTS; i++) {
        const double *at = points[i];
        float *sample = values + i * info.channels;
        WORKS(noisefield_sample(field, at[0], at[1], at[2], grid.time, sample, info.channels));
    }
    CHECK(same_bits(values, expected, count));

    noisefield_free(unseeded);
    noisefield_free(field);
}

int main(void) {
    place_points();
    size_t count = 0;
    for (const char *name; (name = noisefield_preset_name(count)); count++) {
        puts(name);
        compare(name);
    }

    size_t listed = 0;
    FILE *listing = popen("\"$NOISEFIELD\" presets", "r");
    CHECK(listing);
    for (int each; (each = fgetc(listing)) != EOF;) listed += each == '\n';
    CHECK(pclose(listing) == 0 && count == listed && count > 0);
    return EXIT_SUCCESS;
}
