// SPDX-License-Identifier: MIT
// A field of grass for a three.js scene:
//
//     const grass = await loadGrass("grass.grass");
//     scene.add(grass);
//     grass.update(renderer, camera, seconds); // Before each frame.

import * as THREE from "three";
import shaders from "./grass-shaders.js";

const Y_UP = new THREE.Matrix4().makeRotationX(-Math.PI / 2); // The shaders' core has Z up.
const REPEATING = ["noise", "flow", "clumps", "thatch", "texture", "soil"];

/** From the URL of a .grass file, or from its bytes. */
export async function loadGrass(source) {
  const response = source instanceof Uint8Array ? new Response(source) : await fetch(source);
  if (!response.ok) throw new Error(`Cannot load ${source}: ${response.status}`);
  const stream = response.body.pipeThrough(new DecompressionStream("deflate"));
  return new Grass(await new Response(stream).arrayBuffer());
}

export class Grass extends THREE.Group {
  /** The drop-off measures from this object. Without one, it measures from the camera. */
  dropoffTarget = null;
  #content;
  #array;
  #uniforms = {};
  #plants = [];
  #pushers = new Map();

  constructor(buffer) {
    super();
    const start = 4 + new DataView(buffer).getUint32(0, true);
    const content = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, start - 4)));
    if (content.format !== shaders.format) {
      throw new Error(`${content.name} and grass.js are from different versions of the add-on. Export both again.`);
    }
    this.#content = content;
    this.#array = ({ at, bytes }, Type = Float32Array) =>
      new Type(buffer, start + at, bytes / Type.BYTES_PER_ELEMENT);
    this.name = content.name;
    this.scale.setScalar(content.scale); // The data is in metres, and the level in Blender's units.
    for (const [name, value] of Object.entries(content.settings)) {
      this.setSetting(name, value.length > 1 ? value : value[0]);
    }
    for (const [role, array] of Object.entries(content.maps)) {
      this.setSetting(role, this.#map(role, array));
    }
    if (content.terrain) this.setSetting("terrain", this.#floats(content.terrain.texels));
    for (const [name, value] of Object.entries(content.uniforms)) this.setSetting(name, value);
    this.setSetting("layers", content.view.shell_count);
    this.#follow(new THREE.PerspectiveCamera(), 1, 0); // Every uniform must exist before the materials.
    for (const plant of content.plants) this.#addPlant(plant);
    if (content.settings.ground_tint[0] > 0) this.#addLayers("GROUND_TINT", 1);
    if (content.style === "shells") this.#addLayers("SHELL", content.view.shell_count);
  }

  /** Changes a uniform, such as "size_large". Colours are three linear numbers. */
  setSetting(name, value) {
    (this.#uniforms[`grass_${name}`] ??= {}).value = value;
  }

  getSetting(name) {
    return this.#uniforms[`grass_${name}`].value;
  }

  /** Direction in degrees, from +X toward -Z; the gusts' speed in metres a second. */
  setWind(direction, speed, strength) {
    const angle = THREE.MathUtils.degToRad(direction);
    this.setSetting("wind_heading", [Math.cos(angle), Math.sin(angle)]);
    this.setSetting("wind_speed", speed);
    this.setSetting("wind_strength", strength);
  }

  /** The object bends the grass away, as a ball of that radius. The first 16 act. */
  addPusher(object, radius) {
    this.#pushers.set(object, radius);
  }

  removePusher(object) {
    this.#pushers.delete(object);
  }

  /** The four below act on a circle around a world position. `normal` matters only on walls. */
  flatten(at, radius, amount = 1, normal) {
    this.#disrupt(at, radius, normal, [0], (old, weight) => Math.max(old, amount * weight));
  }

  cut(at, radius, amount = 0.8, normal) {
    this.#disrupt(at, radius, normal, [1], (old, weight) => Math.max(old, amount * weight));
  }

  burn(at, radius, amount = 1, normal) {
    this.#disrupt(at, radius, normal, [2], (old, weight) => Math.max(old, amount * weight));
  }

  regrow(at, radius, amount = 1, normal) {
    this.#disrupt(at, radius, normal, [0, 1, 2], (old, weight) => old - amount * weight);
  }

  /** A plain copy of the ground, for a scene that has none. */
  makeGround() {
    const geometry = this.#geometry(this.#content.ground, new THREE.BufferGeometry());
    geometry.setAttribute("uv", new THREE.BufferAttribute(this.#array(this.#content.ground.uv2), 2));
    const color = new THREE.Color(...this.getSetting("ground_color"));
    const ground = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color, map: this.getSetting("soil") }));
    ground.applyMatrix4(Y_UP);
    ground.scale.setScalar(this.#content.scale);
    ground.receiveShadow = true;
    return ground;
  }

  /** Call before each frame. At the same `seconds`, the wind blows as it does in Blender. */
  update(renderer, camera, seconds) {
    const height = renderer.getDrawingBufferSize(new THREE.Vector2()).y;
    const view = this.#follow(camera, height, seconds);
    for (const plant of this.#plants) chooseTiles(this.#content, plant, view);
  }

  dispose() {
    for (const each of [...Object.values(this.#uniforms).map((u) => u.value), ...this.#plants.map((p) => p.roots)]) {
      if (each.isTexture) each.dispose();
    }
    for (const mesh of this.children.filter((child) => child.isMesh)) {
      for (const each of [mesh.geometry, mesh.material, mesh.customDepthMaterial]) each?.dispose();
    }
  }

  #toCore() {
    this.updateWorldMatrix(true, false);
    return this.matrixWorld.clone().multiply(Y_UP).invert();
  }

  #follow(camera, height, seconds) {
    camera.updateWorldMatrix(true, false);
    const toCore = this.#toCore();
    const place = (object) => object.getWorldPosition(new THREE.Vector3()).applyMatrix4(toCore);
    const placement = toCore.clone().multiply(camera.matrixWorld);
    const [up, backward] = [1, 2].map((axis) => new THREE.Vector3().setFromMatrixColumn(placement, axis).normalize());
    const pitch = Math.max(backward.z, 0);
    const { perspective_min: low, perspective_max: high } = this.#content.view;
    const bend = Math.min(pitch / 0.2, 1) * THREE.MathUtils.lerp(low, high, pitch);
    const balls = [...this.#pushers].slice(0, this.#content.most_pushers);
    const pushers = new Float32Array(4 * this.#content.most_pushers);
    pushers.set(balls.flatMap(([object, radius]) => [...place(object), radius * toCore.getMaxScaleOnAxis()]));
    const view = {
      eye: place(camera),
      backward,
      focal: (camera.projectionMatrix.elements[5] * height) / 2 / (camera.isOrthographicCamera ? toCore.getMaxScaleOnAxis() : 1),
      perspective: camera.isOrthographicCamera ? 0 : 1,
      shear: up.multiplyScalar(pitch).sub(backward).setZ(0).normalize().multiplyScalar(bend),
      dropoff_centre: place(this.dropoffTarget ?? camera),
      placement: this.matrixWorld,
      pusher_count: balls.length,
      pushers,
      seconds,
    };
    for (const [name, value] of Object.entries(view)) this.setSetting(name, value);
    const clip = camera.projectionMatrix.clone().multiply(placement.invert());
    return { ...view, frustum: new THREE.Frustum().setFromProjectionMatrix(clip) };
  }

  #floats(array) {
    const texture = new THREE.DataTexture(this.#array(array), array.shape[1], array.shape[0], THREE.RGBAFormat, THREE.FloatType);
    texture.needsUpdate = true;
    return texture;
  }

  #addPlant(data) {
    const rows = this.#array(data.tiles);
    const tiles = Array.from({ length: data.tiles.shape[0] }, (_, number) => {
      const [origin, extents] = [0, 4].map((at) => new THREE.Vector3().fromArray(rows, 8 * number + at));
      const box = new THREE.Box3(origin.clone().sub(extents), origin.clone().add(extents));
      return { anchor: origin.toArray(), repeats: 1, box, first: rows[8 * number + 3], blades: rows[8 * number + 7] };
    });
    const roots = this.#floats(data.roots);
    const uniforms = Object.entries({ roots, ...data.uniforms }).map(([name, value]) => [`grass_${name}`, { value }]);
    const material = this.#material(new THREE.MeshLambertMaterial(), "PLANT", uniforms);
    const depth = this.#material(new THREE.MeshDepthMaterial(), "PLANT", uniforms);
    const meshes = data.levels.map((level) => {
      const mesh = this.#addMesh(level, material, 0);
      mesh.geometry.setAttribute("chunk", chunkList(256));
      mesh.castShadow = Boolean(this.#content.view.cast_shadows);
      mesh.customDepthMaterial = depth;
      return mesh;
    });
    const { scales, kept, levels } = data.table;
    const table = { scales: this.#array(scales), kept: this.#array(kept), levels: this.#array(levels, Int32Array) };
    const pyramid = this.#content.terrain?.pyramid.map((level) => this.#array(level));
    this.#plants.push({ data, tiles, table, meshes, roots, pyramid });
  }

  #addLayers(part, count) {
    const isTint = part === "GROUND_TINT";
    const material = new THREE.MeshLambertMaterial({ transparent: isTint, depthWrite: !isTint, forceSinglePass: true });
    this.#addMesh(this.#content.ground, this.#material(material, part, []), count);
  }

  #addMesh(parts, material, count) {
    const geometry = this.#geometry(parts, new THREE.InstancedBufferGeometry());
    const [first, second] = [parts.uv, parts.uv2].map((array) => this.#array(array));
    const uvs = Float32Array.from({ length: 2 * first.length }, (_, i) => (i & 2 ? second : first)[2 * (i >> 2) + (i & 1)]);
    geometry.setAttribute("uvs", new THREE.BufferAttribute(uvs, 4));
    geometry.setAttribute("extra", new THREE.BufferAttribute(this.#array(parts.extra), 4));
    geometry.instanceCount = count;
    const mesh = new THREE.Mesh(geometry, material);
    mesh.frustumCulled = false;
    mesh.receiveShadow = true;
    mesh.raycast = () => {}; // Its vertices are where they belong only on the GPU.
    this.add(mesh);
    return mesh;
  }

  #geometry(parts, geometry) {
    for (const name of ["position", "normal"]) {
      geometry.setAttribute(name, new THREE.BufferAttribute(this.#array(parts[name]), 3));
    }
    // The file's triangles run clockwise.
    return geometry.setIndex(new THREE.BufferAttribute(this.#array(parts.triangles, Uint32Array).toReversed(), 1));
  }

  #map(role, array) {
    const texture = new THREE.DataTexture(this.#array(array, Uint8Array), array.shape[1], array.shape[0]);
    texture.magFilter = texture.minFilter = THREE.LinearFilter;
    if (REPEATING.includes(role)) {
      texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
      texture.minFilter = THREE.LinearMipmapLinearFilter;
      texture.generateMipmaps = true;
    }
    if (role === "soil" || (role === "texture" && this.#content.style !== "shells")) {
      texture.colorSpace = THREE.SRGBColorSpace;
    }
    texture.needsUpdate = true;
    return texture;
  }

  /** Puts the shared core into one of three.js's materials, so that its lights, shadows and fog work. */
  #material(material, part, uniforms) {
    const flags = { ...this.#content.features, PLANT: 0, GROUND_TINT: 0, SHELL: 0, [part]: 1 };
    if (part !== "PLANT") flags.TEXTURED = 0;
    const head = Object.entries(flags).map(([name, on]) => `#define GRASS_${name} ${on}\n`).join("") + shaders.core;
    material.side = THREE.DoubleSide;
    material.customProgramCacheKey = () => JSON.stringify(flags);
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.#uniforms, Object.fromEntries(uniforms));
      shader.vertexShader = head + shaders.vertex + shader.vertexShader
        .replace("void main() {", "void main() { grass_main();")
        .replace("#include <beginnormal_vertex>", "vec3 objectNormal = grass_y_up(grass_normal);")
        .replace("#include <begin_vertex>", "vec3 transformed = grass_y_up(grass_place);")
        .replace("#include <project_vertex>", `
          vec4 mvPosition = modelViewMatrix * vec4(grass_y_up(grass_eye), 1.0);
          mvPosition.xyz += mat3(modelViewMatrix) * grass_y_up(grass_from_eye);
          gl_Position = projectionMatrix * mvPosition;`);
      shader.fragmentShader = head + shaders.fragment + shader.fragmentShader
        .replace("void main() {", `
          #undef RE_Direct
          #define RE_Direct(light, place, normal, to_eye, coat, material, sum) \\
            sum.directDiffuse += light.color * RECIPROCAL_PI * grass_direct(normal, light.direction, to_eye)
          void main() { grass_main();`)
        .replace("#include <color_fragment>", "diffuseColor = vec4(grass_surface.albedo * grass_sky_gain(grass_facing), grass_surface.alpha);")
        .replace("#include <normal_fragment_maps>", "normal = grass_in_view(grass_surface.normal);")
        .replace("#include <opaque_fragment>", flags.UNLIT ? "outgoingLight = grass_surface.albedo;\n$&" : "$&");
    };
    return material;
  }

  #disrupt(at, radius, normal = new THREE.Vector3(0, 1, 0), channels, change) {
    const toCube = new THREE.Matrix4().set(...this.#content.to_map.flat(), 0, 0, 0, 1).multiply(this.#toCore());
    const rows = [0, 1, 2].map((axis) => new THREE.Vector3().setFromMatrixColumn(toCube.clone().transpose(), axis));
    const spot = at.clone().applyMatrix4(toCube).toArray();
    let [plane, corner, span] = [[0, 1], [0, 0], [1, 1]];
    if (this.#content.is_boxed) {
      const facing = rows.map((row) => row.dot(normal) / row.length());
      const axis = facing.map(Math.abs).indexOf(Math.max(...facing.map(Math.abs)));
      plane = [[1, 2], [0, 2], [0, 1]][axis];
      const { gutter } = this.#content;
      corner = [(((axis + 1) % 3) + gutter) / 3, ((facing[axis] < 0) + gutter) / 2];
      span = [3, 2].map((sides) => (1 - 2 * gutter) / sides);
    }
    const texture = this.getSetting("disruptions");
    const { data, width: size } = texture.image;
    const [across, up] = plane.map((axis, i) => {
      const centre = (corner[i] + spot[axis] * span[i]) * size;
      const reach = Math.max(rows[axis].length() * radius * span[i] * size, 1);
      const [low, high] = [Math.max(centre - reach, corner[i] * size), Math.min(centre + reach, (corner[i] + span[i]) * size)];
      return { centre, reach, low: Math.floor(low), high };
    });
    for (let y = up.low; y < up.high; y++) {
      for (let x = across.low; x < across.high; x++) {
        const away = Math.hypot((x + 0.5 - across.centre) / across.reach, (y + 0.5 - up.centre) / up.reach);
        for (const channel of channels) {
          const index = 4 * (y * size + x) + channel;
          const value = change(data[index] / 255, 1 - THREE.MathUtils.smoothstep(away, 0.6, 1));
          data[index] = Math.round(255 * THREE.MathUtils.clamp(value, 0, 1));
        }
      }
    }
    texture.needsUpdate = true;
  }
}
