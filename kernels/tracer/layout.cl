// What the host and the kernels agree on. The host includes this file as it is.

// The camera, and where things are among the scene's rows. Lengths are scaled to about 2^20 at
// most and measured from where the central ray begins; radiance is in quanta.
typedef struct {
  float eye[3];     // or, if the camera advances, where the top left ray begins
  float corner[3];  // the direction through the image's top left corner
  float right[3];   // what one pixel adds to it
  float down[3];
  float ray_start;
  uint advances;  // whether rays begin on a plane that far ahead, as in a narrow view
  uint image_width;
  uint seed;
  uint depth_limit;
  uint closed;  // whether a sphere lies round the camera, so that no ray misses
  uint keeps_trail, keeps_route;
  uint never;  // zero, which no compiler can know

  // Spheres come in three runs: walls, balls outside the tree, balls in the tree.
  uint wall_end;
  uint loose_end;
  uint sphere_end;

  uint materials;    // the first of the rows that hold surfaces and emissions
  uint lights;       // those of the lights that are sampled
  uint light_table;  // rows of a light's number in x and its sphere in w, as often as it is wanted
  uint light_count;  // of that table's rows: a power of two, or 0
  uint nodes;        // four rows a node: low corner with link, then high corner, for each child
  uint root;         // a link

  uint any_cone, any_cap;  // the sorts of light that are sampled
  // If all those lights lie inside every wall: no bit, and a bit for each wall. Else the reverse.
  uint shading_walls, enclosing_walls;

  // Six walls that close a box along the axes are a room. It lies within the outer box, and the
  // inner box lies within it, clear of every wall by the margin. Without a room, all are 0.
  uint room_end;  // 6
  float room_centre[3];
  float room_outer[3], room_inner[3];  // half of each side
  float room_margin;
  uint room_low[3], room_high[3];  // the wall at each end of an axis
} Frame;

// One launch's part of the job.
typedef struct {
  uint left, top, width, pixels;  // the tile
  uint first_sample, samples;
  uint first_item, item_end;  // the work-items that have something to do
  uint offset[2];             // the launch's global offset
  uint slots, steps;          // see axes/loop/stream.cl
  uint round;                 // launches of this kernel so far, on this tile
} Work;

// Sphere i has these rows from 2 i on.
enum {
  SHAPE = 0,   // a ball's centre and radius^2; a wall's w is (|centre|^2 - radius^2) / radius
  NORMAL = 1,  // -centre / radius, and 1 / radius
};

// And these from materials + 3 i on.
enum {
  SURFACE = 0,   // albedo, and a code
  ROULETTE = 1,  // the same once roulette has begun, with the albedo making up for the paths lost
  EMISSION = 2,  // emission, and the light's number if it is sampled, or -1
};

// Light n has these from lights + LIGHT_ROWS n on.
enum {
  LIGHT_PLACE = 0,  // the centre, or the pole of the cap that is aimed at; and the radius
  LIGHT_AXIS = 1,   // a cap's normal at its pole, and 1 - the cosine of its half angle; or zeros
  LIGHT_POWER = 2,  // emission, and 1 / the chance of being sampled
  LIGHT_ROWS = 3,
};

// A surface's code: its kind, whether it emits, and the chance in 65,536 that a path goes on.
enum { DIFFUSE = 0, MIRROR = 1, GLASS = 2, KIND_BITS = 3, EMITS_BIT = 4, SURVIVAL_SHIFT = 3 };

// A path remembers its side of as many walls as a word has bits.
enum { SIDED_WALLS = 32 };

// A link is a node's number or a leaf's first sphere, shifted, above the leaf's size or 0.
enum { LINK_SHIFT = 3, LEAF_BITS = 7, TREE_DEPTH = 40 };

// Tallies that kernels must leave alone, on each side of a tile's own.
enum { GUARD_TALLIES = 512 };

// Texels in a row of the images that hold a scene or a film.
enum { IMAGE_WIDTH = 1024 };

enum { SHORT_COUNT = 16384, SHORT_STRIDE = 6151 };

// Work-items that share a pixel where sums are not private, and the largest work-group asked for.
enum { SHARERS = 4, MAX_GROUP = 256 };

// Streams that one work-item takes in turn in axes/loop/interleaved.cl.
enum { INTERLEAVED = 4 };

// The most bytes that a kernel may keep between launches for one path, in single precision.
enum { STATE_BYTES = 192 };

// The words of the counters buffer.
enum { ITEMS_RUN = 0, ITEMS_DONE = 1, PATHS_FINISHED = 2, PATHS_QUEUED = 3, COUNTER_WORDS = 4 };
