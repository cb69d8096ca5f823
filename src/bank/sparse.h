// Random sparse matrices and graphs. Only the places of the entries are drawn here, in compressed
// sparse row (CSR) form; their values are a buffer like any other. A graph is its adjacency matrix.
#pragma once

#include "bank/reader.h"

typedef enum { SPARSE_MATRIX, SPARSE_DIRECTED, SPARSE_UNDIRECTED } SparseKind;

typedef struct {
    char name[NAME_SIZE];
    SparseKind kind;
    guint32 rows, columns, entries;
    guint32 skew; // the higher, the more of the entries are in a few long rows
} SparseShape;

SparseShape read_sparse(Reader *reader, const cJSON *node, Params *params);

typedef enum { SPARSE_ROW_STARTS, SPARSE_COLUMNS, SPARSE_ROWS, SPARSE_PARTS } SparsePart;
extern const char *const sparse_part_names[SPARSE_PARTS];

guint32 sparse_part_count(const SparseShape *shape, SparsePart part);
guint32 sparse_part_largest(const SparseShape *shape, SparsePart part);

// The entries are in order of row and then of column, and no two are in one place.
typedef struct {
    guint32 *parts[SPARSE_PARTS];
} SparseMatrix;

// The same on every machine and in every release: stored results depend on it.
SparseMatrix *sparse_draw(const SparseShape *shape, GRand *random);
void sparse_free(SparseMatrix *matrix);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SparseMatrix, sparse_free)
