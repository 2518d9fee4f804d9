// OBJ, glTF and GLB files, through Assimp. Nothing is welded, scaled or turned: each vertex is
// placed by its nodes in double precision, and rounded once.
#include "gltf_files.h"
#include "level.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <math.h>
#include <stdlib.h>

typedef struct transform {
  double m[3][4];
} transform;

typedef struct placed_node {
  const struct aiNode *node;
  transform to_world;
} placed_node;

static transform compose(const transform *parent, const struct aiMatrix4x4 *c) {
  const double child[3][4] = {
      {c->a1, c->a2, c->a3, c->a4}, {c->b1, c->b2, c->b3, c->b4}, {c->c1, c->c2, c->c3, c->c4}};
  transform result;
  for (int i = 0; i < 3; i++) {
    const double *row = parent->m[i];
    for (int j = 0; j < 4; j++)
      result.m[i][j] = row[0] * child[0][j] + row[1] * child[1][j] + row[2] * child[2][j];
    result.m[i][3] += row[3];
  }
  return result;
}

static bool mirrors(const transform *t) {
  const double *a = t->m[0], *b = t->m[1], *c = t->m[2];
  double determinant = a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) +
                       a[2] * (b[0] * c[1] - b[1] * c[0]);
  return determinant < 0;
}

static bool place(const transform *t, struct aiVector3D v, lurk_vec3 *point) {
  float parts[3];
  for (int i = 0; i < 3; i++) {
    double part = t->m[i][0] * v.x + t->m[i][1] * v.y + t->m[i][2] * v.z + t->m[i][3];
    if (!(fabs(part) <= LURK_MAX_COORDINATE)) return false;
    parts[i] = (float)part;
  }
  *point = lurk_xyz(parts[0], parts[1], parts[2]);
  return true;
}

static bool list_node(lks_loader *loader, lks_list *nodes, const struct aiNode *node,
                      const transform *parent) {
  placed_node *slot = lks_append(loader, nodes, 1, sizeof *slot);
  if (slot) *slot = (placed_node){node, compose(parent, &node->mTransformation)};
  return slot != NULL;
}

// Lists every node, parents first.
static bool list_nodes(lks_loader *loader, const struct aiScene *file, lks_list *nodes) {
  const transform identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
  if (file->mRootNode && !list_node(loader, nodes, file->mRootNode, &identity)) return false;
  for (size_t i = 0; i < nodes->count; i++) {
    placed_node parent = ((placed_node *)nodes->items)[i];
    for (unsigned k = 0; k < parent.node->mNumChildren; k++)
      if (!list_node(loader, nodes, parent.node->mChildren[k], &parent.to_world)) return false;
  }
  return true;
}

static bool make_room(lks_loader *loader, const char *path, const struct aiScene *file,
                      const lks_list *nodes, lks_mesh *mesh) {
  uint64_t points = 0, faces = 0;
  for (size_t i = 0; i < nodes->count; i++) {
    const struct aiNode *node = ((const placed_node *)nodes->items)[i].node;
    for (unsigned k = 0; k < node->mNumMeshes; k++) {
      if (node->mMeshes[k] >= file->mNumMeshes)
        return LKS_FAIL_IN(loader, path, 0, "a node names a mesh that is not there");
      points += file->mMeshes[node->mMeshes[k]]->mNumVertices;
      faces += file->mMeshes[node->mMeshes[k]]->mNumFaces;
    }
  }
  if (faces > LKS_MAX_TRIANGLES || points > 3 * (uint64_t)LKS_MAX_TRIANGLES)
    return LKS_FAIL_IN(loader, path, 0, "is larger than the limit of %u triangles, once placed",
                       LKS_MAX_TRIANGLES);
  mesh->points = lks_allocate(loader, (size_t)points, sizeof *mesh->points);
  mesh->indices = lks_allocate(loader, 3 * (size_t)faces, sizeof *mesh->indices);
  return mesh->points && mesh->indices;
}

// Faces that are only points or lines block nothing, and are left out.
static bool add_part(lks_loader *loader, const char *path, const struct aiMesh *part,
                     const transform *to_world, lks_mesh *mesh) {
  uint32_t first = mesh->point_count;
  for (unsigned i = 0; i < part->mNumVertices; i++)
    if (!part->mVertices ||
        !place(to_world, part->mVertices[i], &mesh->points[mesh->point_count++]))
      return LKS_FAIL_IN(loader, path, 0,
                         "a vertex of \"%.60s\" is missing, not a number or beyond 1e9",
                         part->mName.data);
  bool mirrored = mirrors(to_world);
  for (unsigned i = 0; i < part->mNumFaces; i++) {
    const struct aiFace *face = &part->mFaces[i];
    if (face->mNumIndices != 3) continue;
    uint32_t *corners = &mesh->indices[3 * (size_t)mesh->triangle_count++];
    for (int k = 0; k < 3; k++) {
      if (face->mIndices[k] >= part->mNumVertices)
        return LKS_FAIL_IN(loader, path, 0, "a face of \"%.60s\" names a vertex that is not there",
                           part->mName.data);
      corners[mirrored ? 2 - k : k] = first + face->mIndices[k];
    }
  }
  return true;
}

static bool add_parts(lks_loader *loader, const char *path, const struct aiScene *file,
                      const lks_list *nodes, lks_mesh *mesh) {
  for (size_t i = 0; i < nodes->count; i++) {
    const placed_node *placed = (const placed_node *)nodes->items + i;
    for (unsigned k = 0; k < placed->node->mNumMeshes; k++)
      if (!add_part(loader, path, file->mMeshes[placed->node->mMeshes[k]], &placed->to_world, mesh))
        return false;
  }
  return mesh->triangle_count > 0 || LKS_FAIL_IN(loader, path, 0, "has no triangles");
}

// Takes what an import returned, and releases it.
static bool flatten(lks_loader *loader, const char *path, const struct aiScene *file,
                    lks_mesh *mesh) {
  if (!file)
    return LKS_FAIL_IN(loader, path, 0, "cannot be read as a mesh: %s", aiGetErrorString());
  lks_list nodes = {0};
  bool ok = list_nodes(loader, file, &nodes) && make_room(loader, path, file, &nodes, mesh) &&
            add_parts(loader, path, file, &nodes, mesh);
  free(nodes.items);
  aiReleaseImport(file);
  return ok;
}

static bool import_obj(lks_loader *loader, const char *path, const lks_list *bytes,
                       size_t triangles, lks_mesh *mesh) {
  if (triangles > LKS_MAX_TRIANGLES || bytes->count > UINT32_MAX)
    return LKS_FAIL_IN(loader, path, 0, "is larger than the limit of %u triangles",
                       LKS_MAX_TRIANGLES);
  const struct aiScene *file =
      aiImportFileFromMemory(bytes->items, (unsigned)bytes->count, aiProcess_Triangulate, "obj");
  if (!flatten(loader, path, file, mesh)) return false;
  if (mesh->triangle_count >= triangles) return true;
  return lks_warn(loader, path,
                  "its faces should give %zu triangles but gave %u, so it may have holes; look for "
                  "faces that cross themselves, or export it as triangles",
                  triangles, mesh->triangle_count);
}

static bool read_obj(lks_loader *loader, const char *path, lks_mesh *mesh) {
  lks_text text;
  lks_list bytes = {0};
  size_t triangles = 0;
  bool ok = lks_read_text(loader, path, LKS_MAX_LEVEL_MEGABYTES, &text) &&
            lks_respell_obj(loader, &text, &bytes, &triangles);
  free(text.memory);
  ok = ok && import_obj(loader, path, &bytes, triangles, mesh);
  free(bytes.items);
  return ok;
}

static bool read_gltf(lks_loader *loader, const char *path, lks_mesh *mesh) {
  // Triangulating trusts the indices, so they are validated first.
  const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate;
  lks_list bytes = {0};
  lks_span text;
  bool ok = lks_read_bytes(loader, path, LKS_MAX_LEVEL_MEGABYTES, &bytes) &&
            lks_decode_text(loader, path, &bytes, &text) && lks_check_gltf(loader, path, text);
  const struct aiScene *file = ok ? lks_import_gltf(loader, path, text, steps) : NULL;
  free(bytes.items);
  if (loader->status == LURK_OK) return flatten(loader, path, file, mesh);
  aiReleaseImport(file);
  return false;
}

bool lks_read_mesh(lks_loader *loader, const char *path, lks_mesh *mesh) {
  return (lks_has_extension(path, ".obj") ? read_obj : read_gltf)(loader, path, mesh);
}
