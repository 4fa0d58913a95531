/* The files that collision shapes are written to. All are printed as they go. */
#ifndef SK_FILES_SHAPE_FILES_H
#define SK_FILES_SHAPE_FILES_H

#include "files/spawns.h"
#include "formats/registry.h"
#include "shapes/collide_options.h"
#include "shapes/sheet.h"
#include "support/io/text_writer.h"

#define SK_COLLISION_FORMAT "skerry-collision"
enum { SK_COLLISION_VERSION = 1 };

typedef struct sk_shape_file {
    const sk_sheet *sheet;
    bool has_frames;     /* Otherwise the sheet's one sprite is a whole level. */
    const char *name;    /* The level's. Printable. */
    const char *picture; /* Its path from the file's folder, or NULL. */
    sk_spawns spawns;
    sk_text_writer text; /* Its progress counts shapes. */
} sk_shape_file;

typedef struct sk_shape_format {
    skerry_format about;
    void (*write)(sk_shape_file *file); /* A failure is kept in the file's text writer. */
    bool shows_picture;                 /* The file refers to the level's PNG. */
    bool holds_spawns;                  /* Unless the level is a sheet. */
} sk_shape_format;

extern const sk_shape_format sk_shape_json_format, sk_physics_editor_format, sk_tmj_format,
    sk_tmx_format, sk_tsj_format, sk_tsx_format, sk_tscn_format, sk_shape_svg_format;

static inline bool sk_are_chains(const sk_shape_file *file)
{
    return file->sheet->info.shape == SKERRY_CHAINS;
}

static inline size_t sk_edge_count(const skerry_shape *shape)
{
    return shape->point_count - !shape->loop;
}

/* 0 for shapes that are not by material. */
static inline uint8_t sk_material_of(const skerry_shape *shape, size_t edge)
{
    return shape->materials ? shape->materials[edge] : 0;
}

/* Twice the triangle's shoelace area. */
static inline double sk_turn_of_floats(const float *a, const float *b, const float *c)
{
    return ((double)b[0] - a[0]) * ((double)c[1] - a[1]) -
           ((double)b[1] - a[1]) * ((double)c[0] - a[0]);
}

/* Room for a file's name and a frame's number. */
enum { SK_LONGEST_NAME = 256 + 16 };

/* The level's name or, for a frame, such as "ship_3". */
void sk_name_sprite(const sk_shape_file *file, const sk_sprite *sprite, char name[SK_LONGEST_NAME]);

/* Starts zeroed, but for the sprite whose shapes it goes through. */
typedef struct sk_shape_cursor {
    const sk_sprite *sprite;
    const skerry_shape *shape;
    int x, y;        /* Its chunk's. */
    size_t in_chunk; /* Its place there. */
    size_t number;   /* From 1, among the sprite's. */
    size_t chunk;
    bool ends_chunk;
} sk_shape_cursor;

/* Moves on to the next shape. Returns false after the last, or once writing has failed. */
bool sk_next_shape(sk_shape_file *file, sk_shape_cursor *at);

/* Edges of a shape that follow each other with one material. Starts zeroed. */
typedef struct sk_shape_run {
    size_t first, edges;
    uint8_t material;
} sk_shape_run;

/* Returns false after the last. A polygon is one run, and so is a chain that has no materials. */
bool sk_next_run(const skerry_shape *shape, sk_shape_run *run);

/* How points are spelled: each is `open` x `between` y `close`, and `separator` parts two. */
typedef struct sk_point_style {
    const char *open, *between, *close, *separator;
    int decimals; /* 0: as few as tell floats apart. */
} sk_point_style;

/* `count` of a shape's points from `first` on, going round, with `origin` taken off if not NULL. */
void sk_put_points(sk_text_writer *text, const sk_point_style *style, const skerry_shape *shape,
                   size_t first, size_t count, const float *origin);

/* Writes STEM_picture.png or, if that is another's, a numbered one. The caller commits the
 * file, and frees it even after a failure. */
skerry_status sk_write_picture_beside(const sk_bitmap *bitmap, const char *output,
                                      const skerry_job *job, sk_output **file, skerry_error *error);

#endif
