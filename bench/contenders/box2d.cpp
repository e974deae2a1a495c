/* Box2D's dynamic tree on its own, with no bodies or solver: one tree per team, asked for each sensor's box.
 * In a dungeon a third tree holds the map's merged edges, and takes a ray cast per pair. */
#include "contender.h"
#include "crowd/populate.h"
#include "crowd/shape.h"
#include "pairs.h"
#include <box2d/box2d.h>
#include <vector>

namespace
{

b2Vec2 to_box2d(espy_vec2 v) { return {v.x, v.y}; }

std::vector<espy_edge> merged_edges(const tiles &map)
{
    espy_world *world;
    must(espy_world_create(nullptr, &world));
    espy_wall wall = populate_map(world, &map);
    size_t count;
    must(espy_wall_edges(world, wall, nullptr, 0, &count));
    std::vector<espy_edge> edges(count);
    must(espy_wall_edges(world, wall, edges.data(), count, &count));
    espy_world_destroy(world);
    return edges;
}

struct Walls {
    b2DynamicTree tree;
    std::vector<b2EdgeShape> edges;
    const b2Transform identity{{0, 0}, b2Rot(0)};
    bool blocked = false;

    void add(const tiles &map)
    {
        for (espy_edge edge : merged_edges(map))
            edges.emplace_back().SetTwoSided(to_box2d(edge.from), to_box2d(edge.to));
        for (b2EdgeShape &edge : edges) {
            b2AABB box;
            edge.ComputeAABB(&box, identity, 0);
            tree.CreateProxy(box, &edge);
        }
    }

    bool clear(b2Vec2 from, b2Vec2 to)
    {
        blocked = false;
        if (!edges.empty() && from != to) tree.RayCast(this, {from, to, 1});
        return !blocked;
    }

    float RayCastCallback(const b2RayCastInput &ray, int32 proxy)
    {
        b2RayCastOutput hit;
        blocked = static_cast<b2EdgeShape *>(tree.GetUserData(proxy))->RayCast(&hit, ray, identity, 0);
        return blocked ? 0 : 1;
    }
};

/* What a tree stores for a unit is the address of its position. */
struct Trees {
    pairs found;
    b2DynamicTree teams[2];
    std::vector<int32> proxies;
    Walls walls;
};

struct Search {
    Trees &trees;
    const b2DynamicTree &team;
    const espy_vec2 *positions;
    crowd_shape shape;

    bool QueryCallback(int32 proxy)
    {
        auto *unit = static_cast<const espy_vec2 *>(team.GetUserData(proxy));
        if (crowd_touches(&shape, *unit) && trees.walls.clear(to_box2d(shape.centre), to_box2d(*unit)))
            list_push(&trees.found.now, static_cast<int>(unit - positions));
        return true;
    }
};

b2AABB box_around(espy_vec2 centre, b2Vec2 reach) { return {to_box2d(centre) - reach, to_box2d(centre) + reach}; }

void *create(const crowd *c, settings)
{
    auto *trees = new Trees{pairs_make(c), {}, {}, {}};
    if (c->map.solid) trees->walls.add(c->map);
    for (int i = 0; i < c->unit_count; i++) {
        b2DynamicTree &team = trees->teams[c->layer[i] - 1];
        trees->proxies.push_back(team.CreateProxy(box_around(c->position[i], {0, 0}), &c->position[i]));
    }
    return trees;
}

void step(void *self, const crowd *c)
{
    auto &trees = *static_cast<Trees *>(self);
    for (int i = 0; i < c->unit_count; i++) {
        b2DynamicTree &team = trees.teams[c->layer[i] - 1];
        team.MoveProxy(trees.proxies[i], box_around(c->position[i], {0, 0}), to_box2d(c->velocity[i]));
    }
    pairs_begin_step(&trees.found);
    for (int s = 0; s < c->sensor_count; s++) {
        const crowd_sensor &sensor = c->sensors[s];
        Search search{trees, trees.teams[sensor.detects - 1], c->position, crowd_shape_of(c, &sensor)};
        float reach = sensor.range + CROWD_UNIT_RADIUS;
        size_t first = trees.found.now.count;
        search.team.Query(&search, box_around(search.shape.centre, {reach, reach * sensor.aspect}));
        pairs_diff(&trees.found, s, first);
    }
}

void destroy(void *self)
{
    auto *trees = static_cast<Trees *>(self);
    pairs_free(&trees->found);
    delete trees;
}

} // namespace

const contender box2d_events = {nullptr, create, step, pairs_found, nullptr, nullptr, destroy};
