// Follows an export, the constants CHANNELS, COLUMNS, ROWS, SIDE and HAS_BREAKS, and the functions
// `load_tables`, `store` and `store_square`.

struct Job {
    size: vec3u,
    seed: u32,
    time: f32,
    // Where in `results` the first sample goes, and the floats from one row to the next.
    first: u32,
    pitch: u32,
    // What their names say, but the compiler cannot know it.
    zero: u32,
    minus_zero: f32,
    one: f32,
}

@group(0) @binding(0) var<uniform> job: Job;
// A grid's positions along x, then y, then z; or four numbers for each point.
@group(0) @binding(1) var<storage, read> positions: array<f32>;
@group(0) @binding(2) var<storage, read_write> results: array<f32>;

// Its number in its workgroup.
var<private> thread: u32;

// A zero for a loop around the export to count from. NVIDIA's driver 580 can lose track of threads
// that part at a `break`, and then miscounts loops that it takes to be in step. Inside a loop that
// seems to differ between threads, it takes none to be.
fn first_round() -> u32 {
    return select(0u, job.zero & thread, HAS_BREAKS);
}

// Neighbouring threads take neighbouring samples, in runs of this many.
const RUN = 32u;

// A thread does ROWS rows of a few columns, in squares of SIDE samples a side. The samples of a
// square share what depends on x or on y alone.
@compute @workgroup_size(COLUMNS)
fn on_grid(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    thread = id.x % COLUMNS;
    load_tables();
    let left = id.x / RUN * RUN * SIDE + id.x % RUN;
    if (left >= job.size.x) {
        return;
    }
    let z = positions[job.size.x + job.size.y + group.z];
    for (var step = first_round(); step < ROWS; step += SIDE) {
        store_square(vec3u(left, group.y * ROWS + step, group.z), z);
    }
}

// A column or a row: its coordinate, and its share of a sample's place in `results`. Past an end
// the last one is done again, since a branch would keep samples from sharing work.
struct Line {
    at: f32,
    place: u32,
}

fn column(wanted: u32) -> Line {
    let x = min(wanted, job.size.x - 1u);
    return Line(positions[x], job.first + x * CHANNELS);
}

fn row(wanted: u32, plane: u32) -> Line {
    let y = min(wanted, job.size.y - 1u);
    return Line(positions[job.size.x + y], (plane * job.size.y + y) * job.pitch);
}

@compute @workgroup_size(COLUMNS)
fn on_points(@builtin(global_invocation_id) id: vec3u) {
    thread = id.x % COLUMNS;
    load_tables();
    // One round at most. It is a loop for the reason that `first_round` gives.
    for (var point = id.x; point < job.size.x; point += job.size.x) {
        let at = 4u * point;
        let p = vec4f(positions[at], positions[at + 1u], positions[at + 2u], positions[at + 3u]);
        store(p, job.first + point * CHANNELS);
    }
}
