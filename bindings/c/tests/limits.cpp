// The language's limits, on a thread with a small stack.

#include <pthread.h>

#include <string>

#include "check.h"

static std::string repeat(const std::string &piece, int count) {
    std::string all;
    while (count--) all += piece;
    return all;
}

static std::string nested(int depth) { return repeat("abs(", depth) + "x" + repeat(")", depth); }

static std::string calls(int depth) {
    std::string recipe = "def f1(a) = a + 1\n";
    for (int n = 2; n <= depth; n++) {
        recipe += "def f" + std::to_string(n) + "(a) = f" + std::to_string(n - 1) + "(a) + 1\n";
    }
    return recipe + "f" + std::to_string(depth) + "(x)";
}

static void adds(const std::string &recipe, float added) {
    noisefield_field *field;
    const float points[2] = {0, 1};
    float values[2];
    WORKS(noisefield_parse(recipe.c_str(), &field));
    WORKS(noisefield_sample_many(field, points, 2, 1, 0, values, 2));
    CHECK(values[0] == added && values[1] == added + 1);
    noisefield_free(field);
}

static void *limits(void *) {
    adds(nested(200), 0);
    adds(calls(200), 200);
    adds("x" + repeat(" + 1", 100000), 100000);

    noisefield_field *field;
    REFUSED(noisefield_parse(nested(100000).c_str(), &field), LIMIT, "200 deep");
    REFUSED(noisefield_parse(calls(201).c_str(), &field), LIMIT, "200 deep");
    REFUSED(noisefield_parse(("x" + repeat(" + 1", 100001)).c_str(), &field), LIMIT, "100,000");
    return nullptr;
}

int main() {
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK(pthread_attr_init(&attributes) == 0);
    CHECK(pthread_attr_setstacksize(&attributes, 256 << 10) == 0);
    CHECK(pthread_create(&thread, &attributes, limits, nullptr) == 0);
    CHECK(pthread_join(thread, nullptr) == 0);
}
