// The library gives the digests of the frozen corpus, in whose folder this runs.

#include <inttypes.h>

#include "check.h"

enum { MOST_POINTS = 1000, MOST_STAGES = 16, MOST_LINE = 4096 };

static noisefield_grid grid;
static double points[MOST_POINTS][4];
static size_t point_count;

static FILE *open_past_header(const char *name) {
    FILE *file = fopen(name, "r");
    CHECK(file && fscanf(file, "%*[^\n]\n") == 0);
    return file;
}

static void read_places(void) {
    FILE *file = open_past_header("grid.csv");
    for (int i = 0; i < 3; i++) CHECK(fscanf(file, "%zu,", &grid.size[i]) == 1);
    for (int i = 0; i < 3; i++) CHECK(fscanf(file, "%lf,", &grid.step[i]) == 1);
    for (int i = 0; i < 3; i++) CHECK(fscanf(file, "%lf,", &grid.origin[i]) == 1);
    for (int i = 0; i < 3; i++) CHECK(fscanf(file, "%" SCNd64 ",", &grid.start[i]) == 1);
    CHECK(fscanf(file, "%lf", &grid.time) == 1 && fclose(file) == 0);

    file = open_past_header("points.csv");
    for (double *at = points[0]; fscanf(file, "%lf,%lf,%lf,%lf", at, at + 1, at + 2, at + 3) == 4;) {
        CHECK(++point_count < MOST_POINTS);
        at = points[point_count];
    }
    CHECK(fclose(file) == 0);
}

// CRC-32, of each float from its lowest bit on.
static uint32_t digest(const float *values, size_t count) {
    uint32_t crc = UINT32_MAX, bits;
    for (size_t i = 0; i < count; i++) {
        memcpy(&bits, &values[i], sizeof bits);
        crc ^= bits;
        for (int bit = 0; bit < 32; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
    }
    return ~crc;
}

// Makes `field` what the call writes to `next`.
#define REPLACE(call)           \
    do {                        \
        WORKS(call);            \
        noisefield_free(field); \
        field = next;           \
    } while (0)

static noisefield_field *field_of(uint32_t seed, char *params, char *stages, char *recipe) {
    noisefield_field *field = NULL, *next;
    for (char *at; (at = strstr(recipe, "\\n"));) memcpy(at, " \n", 2);
    int is_preset = strncmp(recipe, "preset ", 7) == 0;
    REPLACE(is_preset ? noisefield_preset(recipe + 7, &next) : noisefield_parse(recipe, &next));
    REPLACE(noisefield_with_seed(field, seed, &next));
    for (char *name = strtok(params, "-="); name; name = strtok(NULL, "=")) {
        REPLACE(noisefield_with_param(field, name, atof(strtok(NULL, ",")), &next));
    }
    const char *names[MOST_STAGES];
    size_t count = 0;
    for (char *name = strtok(stages, "-,"); name; name = strtok(NULL, ",")) {
        CHECK(count < MOST_STAGES);
        names[count++] = name;
    }
    if (count > 0) REPLACE(noisefield_outputs(field, names, count, &next));
    return field;
}

static void check_row(char *row) {
    uint32_t on_grid = strtoul(row, &row, 16), at_points = strtoul(row, &row, 16);
    uint32_t seed = strtoul(row, &row, 10);
    char *params = strtok(row, "\t"), *stages = strtok(NULL, "\t"), *recipe = strtok(NULL, "\n");
    noisefield_field *field = field_of(seed, params, stages, recipe);
    noisefield_info info;
    WORKS(noisefield_get_info(field, &info));
    size_t filled = grid.size[0] * grid.size[1] * grid.size[2] * info.channels;
    size_t sampled = point_count * info.channels;
    float *values = calloc(filled + sampled, sizeof *values);
    WORKS(noisefield_fill(field, &grid, values, filled));
    WORKS(noisefield_sample_many_double(field, points[0], point_count, 4, 0, values + filled, sampled));
    CHECK(digest(values, filled) == on_grid && digest(values + filled, sampled) == at_points);
    free(values);
    noisefield_free(field);
}

int main(void) {
    read_places();
    FILE *file = open_past_header("recipes.tsv");
    size_t count = 0;
    for (char row[MOST_LINE]; fgets(row, sizeof row, file); count++) {
        fputs(row, stdout);
        check_row(row);
    }
    CHECK(count > 0 && fclose(file) == 0);
    return EXIT_SUCCESS;
}
