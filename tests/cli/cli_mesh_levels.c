// Every real mesh, against a check of each triangle. Assimp places the triangles here, not Lurk.
#include "harness.h"
#include "vec.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LINES = 200 };

typedef enum verdict { CLEAR, TOO_CLOSE_TO_CALL, BLOCKED } verdict;

typedef struct line {
  vec from, to;
  verdict expected;
} line;

static vec corner(const struct aiMesh *mesh, unsigned face, unsigned k) {
  struct aiVector3D v = mesh->mVertices[mesh->mFaces[face].mIndices[k]];
  return (vec){v.x, v.y, v.z};
}

// Moeller and Trumbore's test, with a margin for vertices that are rounded another way.
static verdict meet(const line *l, vec a, vec b, vec c) {
  vec along = minus(l->to, l->from), ab = minus(b, a), ac = minus(c, a), start = minus(l->from, a);
  vec p = cross(along, ac), q = cross(start, ab);
  double determinant = dot(ab, p);
  if (determinant == 0) return CLEAR;
  double u = dot(start, p) / determinant, v = dot(along, q) / determinant,
         t = dot(ac, q) / determinant;
  const double margins[] = {u, v, 1 - u - v, t, 1 - t};
  verdict found = BLOCKED;
  for (size_t i = 0; i < COUNT(margins); i++) {
    if (margins[i] < -0.002) return CLEAR;
    if (margins[i] < 0.002) found = TOO_CLOSE_TO_CALL;
  }
  return found;
}

static verdict judge(const struct aiScene *level, const line *l) {
  verdict worst = CLEAR;
  for (unsigned m = 0; m < level->mNumMeshes; m++) {
    const struct aiMesh *mesh = level->mMeshes[m];
    for (unsigned f = 0; f < mesh->mNumFaces && worst != BLOCKED; f++) {
      if (mesh->mFaces[f].mNumIndices != 3) continue;
      verdict found = meet(l, corner(mesh, f, 0), corner(mesh, f, 1), corner(mesh, f, 2));
      if (found > worst) worst = found;
    }
  }
  return worst;
}

// Within 4 units of a vertex, and on a grid that floats hold exactly.
static vec near(struct aiVector3D v, uint64_t *seed) {
  double parts[] = {v.x, v.y, v.z};
  for (int i = 0; i < 3; i++)
    parts[i] = (round(parts[i] * 256) + next_random(seed, 2049) - 1024) / 256;
  return (vec){parts[0], parts[1], parts[2]};
}

static const struct aiScene *import(const char *path) {
  const struct aiScene *level =
      aiImportFile(path, aiProcess_Triangulate | aiProcess_PreTransformVertices);
  if (!level) abort();
  return level;
}

static void make_lines(const char *path, line *lines) {
  const struct aiScene *level = import(path);
  uint64_t seed = 5;
  size_t counts[3] = {0};
  for (line *l = lines; l < lines + LINES; l++) {
    const struct aiMesh *mesh = level->mMeshes[next_random(&seed, level->mNumMeshes)];
    struct aiVector3D vertex = mesh->mVertices[next_random(&seed, mesh->mNumVertices)];
    l->from = near(vertex, &seed);
    if (next_random(&seed, 4) == 0)
      vertex = mesh->mVertices[next_random(&seed, mesh->mNumVertices)];
    l->to = near(vertex, &seed);
    l->expected = judge(level, l);
    counts[l->expected]++;
  }
  aiReleaseImport(level);
  assert_true(counts[CLEAR] >= LINES / 10 && counts[BLOCKED] >= LINES / 10);
}

static void check_sight(const char *path, const line *lines) {
  FILE *file = create_file("lines.txt");
  for (const line *l = lines; l < lines + LINES; l++)
    fprintf(file, "%.17g %.17g %.17g %.17g %.17g %.17g\n", l->from.x, l->from.y, l->from.z, l->to.x,
            l->to.y, l->to.z);
  fclose(file);
  char command[512];
  snprintf(command, sizeof command, "sight %s", path);
  const char *at = output_on(command, "lines.txt");
  for (int i = 0; i < LINES; i++) {
    verdict given = strncmp(at, "clear\n", 6) == 0 ? CLEAR : BLOCKED;
    if (given == BLOCKED) assert_int_equal(strncmp(at, "blocked\n", 8), 0);
    if (lines[i].expected != TOO_CLOSE_TO_CALL && lines[i].expected != given)
      fail_msg("%s: line %d is wrong", path, i + 1);
    at += given == CLEAR ? 6 : 8;
  }
}

// A pair of actors stands at the ends of each line, with eye and sight point at their feet.
static void check_run(const char *path, const line *lines) {
  static char scene[LINES * 400];
  size_t used = (size_t)snprintf(scene, sizeof scene, "{'level': '%s', 'actors': [{}", path);
  for (int i = 0; i < LINES; i++) {
    vec a = lines[i].from, b = lines[i].to;
    used += (size_t)snprintf(
        scene + used, sizeof scene - used,
        ", {'at': [%.17g, %.17g, %.17g], 'sight': {'target': 't%d', 'range': 1e4, 'fov': 360, "
        "'eye_height': 0}},"
        " {'name': 't%d', 'at': [%.17g, %.17g, %.17g], 'sight_points': [[0, 0, 0]]}",
        a.x, a.y, a.z, i, i, b.x, b.y, b.z);
  }
  snprintf(scene + used, sizeof scene - used, "]}");
  json_t *events = events_of(scene, "--seconds 0.02");
  for (int i = 0; i < LINES; i++) {
    char pattern[64];
    snprintf(pattern, sizeof pattern, "{'event': 'noticed', 'target': 't%d'}", i);
    verdict given = count_like(events, pattern) ? CLEAR : BLOCKED;
    if (lines[i].expected != TOO_CLOSE_TO_CALL && lines[i].expected != given)
      fail_msg("%s: look %d is wrong", path, i);
  }
  snprintf(scene, sizeof scene, "run %s --json", path);
  assert_contains(output_of(scene), "'tick':600,");
}

static void sight_and_run_agree_with_a_check_of_every_triangle(void **state) {
  (void)state;
  static line lines[LINES];
  glob_t found;
  assert_int_equal(glob("levels/mesh/*/*.obj", 0, NULL, &found), 0);
  assert_int_equal(glob("levels/mesh/*/*.gl[bt]*", GLOB_APPEND, NULL, &found), 0);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    make_lines(found.gl_pathv[i], lines);
    check_sight(found.gl_pathv[i], lines);
    check_run(found.gl_pathv[i], lines);
  }
  globfree(&found);
}

// The file's accessors hold 60,930 triangles. About half are collision shapes that no node places.
static void only_meshes_that_nodes_place_count(void **state) {
  (void)state;
#define TOWN "levels/mesh/truck_town/town_model.gltf"
  const struct aiScene *level = import(TOWN);
  unsigned placed = 0;
  for (unsigned m = 0; m < level->mNumMeshes; m++) placed += level->mMeshes[m]->mNumFaces;
  aiReleaseImport(level);
  assert_in_range(placed, 1, 60930 - 1);
  char expected[32];
  snprintf(expected, sizeof expected, "triangles: %u\n", placed);
  assert_contains(output_of("info " TOWN), expected);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(sight_and_run_agree_with_a_check_of_every_triangle),
      cmocka_unit_test(only_meshes_that_nodes_place_count),
  };
  if (!has_levels("mesh")) return SKIPPED;
  return cmocka_run_group_tests(tests, enter_with_levels, leave_scratch_folder);
}
