/* A game loop on destructible terrain: a shot cuts a ledge off a wall, and it falls and settles. */
#include <skerry/box2d.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_FRAGMENTS = 64 };

typedef struct game {
    skerry_pixels *terrain;
    skerry_physics *physics;
    skerry_live *collision;
    skerry_fragment *fragments[MOST_FRAGMENTS];
    size_t fragment_count, settled;
    skerry_character player;
} game;

static skerry_error error;

static void check(skerry_status status)
{
    if (status != SKERRY_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void start(game *g)
{
    /* A floor, a wall on the right, and a ledge that sticks out of it. */
    const double rock[] = {0,   160, 280, 160, 280, 70, 200, 70,  200, 60,
                           280, 60,  280, 0,   320, 0,  320, 200, 0,   200};
    check(skerry_pixels_create(320, 200, 64, NULL, NULL, 0, &g->terrain, &error));
    check(skerry_pixels_deposit(g->terrain, skerry_brush_polygon(rock, 10), SKERRY_ROCK, NULL,
                                &error));
    check(skerry_physics_create(10, 32, &g->physics, &error)); /* Or borrow your own b2World. */
    check(skerry_live_create(g->terrain, NULL, &g->collision, &error));
    g->player = skerry_character_defaults();
    g->player.x = 20;
    g->player.y = 150;
}

static void shoot(game *g, double x, double y)
{
    skerry_contact hit;
    check(skerry_pixels_cast_ray(g->terrain, g->player.x, g->player.y, x - g->player.x,
                                 y - g->player.y, 0, &hit, &error));
    if (!hit.hit)
        return;
    skerry_cut cut;
    skerry_fragment_options options = skerry_fragment_defaults();
    options.coarsen = true;
    check(skerry_pixels_cut(g->terrain, skerry_brush_circle(hit.point[0], hit.point[1], 14), 4,
                            &cut, &error));
    for (size_t i = 0; i < cut.fragment_count && g->fragment_count < MOST_FRAGMENTS; i++) {
        check(skerry_fragment_attach(cut.fragments[i], g->physics, &options, &error));
        g->fragments[g->fragment_count++] = cut.fragments[i];
        cut.fragments[i] = NULL;
    }
    skerry_cut_free(&cut);
}

static void tick(game *g, double walk)
{
    check(skerry_live_sync(g->collision, g->physics, g->terrain, &error));
    check(skerry_physics_step(g->physics, 1.0 / 60, &error));
    check(skerry_character_move(&g->player, g->terrain, walk, false, 1.0 / 60, &error));
    for (size_t i = g->fragment_count; i-- > 0;) {
        skerry_settling outcome;
        check(skerry_fragment_settle(g->fragments[i], g->physics, g->terrain, &outcome, &error));
        if (outcome == SKERRY_SETTLED) {
            skerry_fragment_free(g->fragments[i]);
            g->fragments[i] = g->fragments[--g->fragment_count];
            g->settled++;
        }
    }
}

int main(void)
{
    game g = {0};
    start(&g);
    for (int frame = 0; frame < 400; frame++) {
        if (frame == 30)
            shoot(&g, 280, 66);
        tick(&g, frame > 200);
    }
    printf("Fragments settled: %zu. The player got as far as x = %.0f.\n", g.settled, g.player.x);

    while (g.fragment_count)
        skerry_fragment_free(g.fragments[--g.fragment_count]);
    skerry_live_free(g.collision);
    skerry_physics_free(g.physics);
    skerry_pixels_free(g.terrain);
    /* The ledge now lies in the player's way. */
    return g.settled == 1 && g.player.x < 200 ? EXIT_SUCCESS : EXIT_FAILURE;
}
