// Which tiles are drawn, and in what detail. The export joins this to grass.js.

const chunkList = (floats) =>
  new THREE.InstancedBufferAttribute(new Float32Array(2 * floats), 4).setUsage(THREE.DynamicDrawUsage);

/** Each tile in view looks up its mesh and its share of blades by its projected size. */
function chooseTiles(content, { data, tiles, table, meshes, pyramid }, { eye, backward, focal, perspective, frustum }) {
  const { chunk: blades, steep_detail: steepDetail, least_kept: leastKept, terrain } = content;
  const row = (pixels) => {
    const found = table.scales.findIndex((scale) => scale >= pixels);
    return found < 0 ? table.scales.length - 1 : found;
  };
  const box = new THREE.Box3();
  const isSeen = (tile) => {
    tile.metres = Math.max(tile.box.distanceToPoint(eye), 0.001);
    tile.pixels = perspective ? focal / tile.metres : focal;
    const rise = Math.max(eye.z - tile.box.min.z, tile.box.max.z - eye.z);
    const steepness = perspective ? Math.min(rise / tile.metres, 1) : backward.z;
    tile.kept = table.kept[row(tile.pixels * (1 + steepDetail * steepness ** 2))];
    const margin = data.reach + data.width / Math.max(tile.kept, leastKept);
    return tile.kept > 0 && frustum.intersectsBox(box.copy(tile.box).expandByScalar(margin));
  };
  const isLarge = (tile, size) =>
    perspective ? size * terrain.block_distance > tile.metres : size * focal > terrain.block_pixels;
  const seen = terrain ? blocksOf(content, pyramid, tiles[0].blades / terrain.most_stretch, isSeen, isLarge) : tiles.filter(isSeen);
  const lists = meshes.map(() => []);
  for (const tile of seen.sort((a, b) => a.metres - b.metres)) {
    const expected = tile.blades * tile.kept;
    const wanted = Math.ceil(Math.min(expected + Math.min(Math.sqrt(expected), data.spare), tile.blades));
    const list = lists[table.levels[row(tile.pixels)]];
    for (let chunk = 0; chunk * blades < wanted * tile.repeats; chunk++) list.push(...tile.anchor, tile.first + chunk);
  }
  meshes.forEach(({ geometry }, level) => {
    if (lists[level].length > geometry.attributes.chunk.array.length) {
      geometry.dispose(); // three.js cannot resize a buffer.
      geometry.setAttribute("chunk", chunkList(lists[level].length));
    }
    geometry.instanceCount = lists[level].length / 4;
    geometry.attributes.chunk.array.set(lists[level]);
    geometry.attributes.chunk.needsUpdate = true;
  });
}

/** An open world's tiles: square blocks of repeat tiles, which are the larger the further from the eye. */
function blocksOf(content, pyramid, blades, isSeen, isLarge) {
  const [left, front, page, across] = content.settings.terrain_grid;
  const [side] = content.settings.patch_side;
  const within = (x, y, level) => {
    const [size, up, down] = [page * 2 ** level, Math.max(level, 0), Math.max(-level, 0)];
    const at = 3 * ((y >> down) * (across >> up) + (x >> down));
    const low = new THREE.Vector3(left + x * size, front + y * size, pyramid[up][at]);
    const box = new THREE.Box3(low, new THREE.Vector3(low.x + size, low.y + size, pyramid[up][at + 1]));
    const tile = { box, anchor: [low.x, low.y, size], first: 0, blades: blades * pyramid[up][at + 2], repeats: (size / side) ** 2 };
    if (box.isEmpty() || !isSeen(tile)) return [];
    if (size <= side || !isLarge(tile, size)) return [tile];
    return [0, 1, 2, 3].flatMap((quarter) => within(2 * x + (quarter & 1), 2 * y + (quarter >> 1), level - 1));
  };
  return within(0, 0, pyramid.length - 1);
}
