#include <noisefield.h>
#include <stdio.h>

int main(void) {
    static float samples[64 * 48 * 3];
    noisefield_grid grid = {.size = {64, 48, 1}, .step = {0.125, 0.125}, .start = {-16, 8}};
    noisefield_field *terrain, *field;
    if (noisefield_preset("terrain", &terrain) || noisefield_with_seed(terrain, 42, &field) ||
        noisefield_fill(field, &grid, samples, sizeof samples / sizeof *samples)) {
        fprintf(stderr, "%s\n", noisefield_last_error());
        return 1;
    }
    noisefield_free(terrain);
    noisefield_free(field);
    return fwrite(samples, sizeof samples, 1, stdout) != 1;
}
