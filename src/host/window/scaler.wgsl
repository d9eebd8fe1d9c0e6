// The sums of scaler.rs, in whole numbers, so that both presenters show the same picture.

@group(0) @binding(0) var frame: texture_2d<f32>;
// For each column and each row of the window: the first source pixel, the two lifts, and 1
// inside the picture.
@group(0) @binding(1) var<storage, read> columns: array<vec4<u32>>;
@group(0) @binding(2) var<storage, read> rows: array<vec4<u32>>;

// One triangle that covers the window.
@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

fn source(x: u32, y: u32) -> vec3<u32> {
    let at = min(vec2(x, y), textureDimensions(frame) - 1u);
    return vec3<u32>(round(textureLoad(frame, at, 0).rgb * 255.0));
}

fn mixed(first: vec3<u32>, second: vec3<u32>, tap: vec4<u32>) -> vec3<u32> {
    let least = min(first, second);
    return least + ((first - least) * tap.y + (second - least) * tap.z) / 256u;
}

@fragment
fn pixel(@builtin(position) at: vec4<f32>) -> @location(0) vec4<f32> {
    let column = columns[u32(at.x)];
    let row = rows[u32(at.y)];
    let upper = mixed(source(column.x, row.x), source(column.x + 1u, row.x), column);
    let lower = mixed(source(column.x, row.x + 1u), source(column.x + 1u, row.x + 1u), column);
    return vec4(vec3<f32>(mixed(upper, lower, row) * column.w * row.w) / 255.0, 1.0);
}
