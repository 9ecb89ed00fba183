// Runs FastNoiseLite's C++ header at seed 1337, on one call as a recipe writes it:
//
//     peer 'fastnoiselite(x, y, type="perlin")' <points >values
//
// A point is three floats. After the values comes one more float: the nanoseconds that they took.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <regex>
#include <string>
#include <vector>

#include "FastNoiseLite.h"

using Noise = FastNoiseLite;

// The words are in the order of the header's enums.
template <typename Enum> Enum choice(const std::string& word, std::vector<std::string> words) {
    auto found = std::find(words.begin(), words.end(), word);
    if (found == words.end()) throw std::invalid_argument(word);
    return Enum(found - words.begin());
}

void set(Noise& noise, bool is_warp, const std::string& name, const std::string& value) {
    if (name == "type" && is_warp)
        noise.SetDomainWarpType(choice<Noise::DomainWarpType>(value, {"opensimplex2", "opensimplex2-reduced", "basic-grid"}));
    else if (name == "type")
        noise.SetNoiseType(choice<Noise::NoiseType>(value, {"opensimplex2", "opensimplex2s", "cellular", "perlin", "value-cubic", "value"}));
    else if (name == "fractal")
        noise.SetFractalType(choice<Noise::FractalType>(value, {"none", "fbm", "ridged", "ping-pong", "progressive", "independent"}));
    else if (name == "distance")
        noise.SetCellularDistanceFunction(choice<Noise::CellularDistanceFunction>(value, {"euclidean", "euclidean-squared", "manhattan", "hybrid"}));
    else if (name == "result")
        noise.SetCellularReturnType(choice<Noise::CellularReturnType>(value, {"cell-value", "distance", "distance2", "distance2-add", "distance2-sub", "distance2-mul", "distance2-div"}));
    else if (name == "rotation") noise.SetRotationType3D(choice<Noise::RotationType3D>(value, {"none", "xy", "xz"}));
    else if (name == "seed") noise.SetSeed(int(1337 + std::stoll(value)));
    else if (name == "octaves") noise.SetFractalOctaves(std::stoi(value));
    else if (name == "frequency") noise.SetFrequency(std::stof(value));
    else if (name == "lacunarity") noise.SetFractalLacunarity(std::stof(value));
    else if (name == "gain") noise.SetFractalGain(std::stof(value));
    else if (name == "weighted_strength") noise.SetFractalWeightedStrength(std::stof(value));
    else if (name == "ping_pong_strength") noise.SetFractalPingPongStrength(std::stof(value));
    else if (name == "jitter") noise.SetCellularJitter(std::stof(value));
    else if (name == "amplitude") noise.SetDomainWarpAmp(std::stof(value));
    else throw std::invalid_argument(name);
}

struct Point { float x, y, z; };

// Gives the values and their time. `sample` writes `channels` of them.
template <typename Sample> std::vector<float> timed(const std::vector<Point>& points, size_t channels, Sample sample) {
    std::vector<float> values(points.size() * channels + 1);
    auto began = std::chrono::steady_clock::now();
    for (size_t i = 0; i < points.size(); i++) sample(points[i], &values[i * channels]);
    values.back() = std::chrono::duration<float, std::nano>(std::chrono::steady_clock::now() - began).count();
    return values;
}

int main(int count, char** arguments) {
    if (count != 2) return 2;
    const std::string call = arguments[1];
    const bool is_warp = call.find("_warp(") != call.npos, is_3d = call.find("(x, y, z") != call.npos;
    Noise noise(1337);
    const std::regex option(R"re((\w+)="?([^,")]+))re");
    for (std::sregex_iterator each(call.begin(), call.end(), option), end; each != end; ++each)
        set(noise, is_warp, (*each)[1], (*each)[2]);

    std::vector<Point> points;
    for (Point block[4096]; size_t read = fread(block, sizeof(Point), 4096, stdin);)
        points.insert(points.end(), block, block + read);

    auto values =
        is_warp && is_3d ? timed(points, 3, [&](Point p, float* out) { noise.DomainWarp(p.x, p.y, p.z); out[0] = p.x; out[1] = p.y; out[2] = p.z; })
        : is_warp        ? timed(points, 2, [&](Point p, float* out) { noise.DomainWarp(p.x, p.y); out[0] = p.x; out[1] = p.y; })
        : is_3d          ? timed(points, 1, [&](Point p, float* out) { *out = noise.GetNoise(p.x, p.y, p.z); })
                         : timed(points, 1, [&](Point p, float* out) { *out = noise.GetNoise(p.x, p.y); });
    return fwrite(values.data(), sizeof(float), values.size(), stdout) != values.size();
}
