/* nanoflann's k-d tree, one per team, rebuilt each step. Points are stored on the ground, so that its radius search
 * is exactly a crowd's ellipse. Results go straight into the pair list, unsorted. */
#include "contender.h"
#include "crowd/shape.h"
#include "pairs.h"
#include <array>
#include <nanoflann.hpp>
#include <vector>

namespace
{

using Point = std::array<float, 2>;

Point on_ground(const crowd *c, int unit) { return {c->position[unit].x, c->position[unit].y / c->sensors[0].aspect}; }

struct Cloud {
    std::vector<int> units;
    std::vector<Point> points;

    size_t kdtree_get_point_count() const { return points.size(); }
    float kdtree_get_pt(size_t index, size_t axis) const { return points[index][axis]; }
    template <class Box> bool kdtree_get_bbox(Box &) const { return false; }
};

struct Team {
    Cloud cloud;
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 2> tree{2, cloud, {16}};
};

struct Trees {
    pairs found;
    int nearest;
    Team teams[2];
};

struct EveryoneInShape {
    const crowd *c;
    const Cloud &cloud;
    crowd_shape shape;
    float reach_squared;
    int_list *found;

    bool full() const { return true; }
    float worstDist() const { return reach_squared; }
    bool addPoint(float, uint32_t index) const
    {
        int unit = cloud.units[index];
        if (!shape.is_cone || crowd_touches(&shape, c->position[unit])) list_push(found, unit);
        return true;
    }
};

void search(Trees &trees, const crowd *c, const crowd_sensor &sensor)
{
    const Team &team = trees.teams[sensor.detects - 1];
    Point centre = on_ground(c, sensor.owner);
    float reach = sensor.range + CROWD_UNIT_RADIUS;
    if (!trees.nearest) {
        EveryoneInShape results{c, team.cloud, crowd_shape_of(c, &sensor), reach * reach, &trees.found.now};
        team.tree.findNeighbors(results, centre.data(), {});
        return;
    }
    uint32_t indices[MAX_NEAREST];
    float distances[MAX_NEAREST];
    nanoflann::KNNResultSet<float, uint32_t> results(trees.nearest);
    results.init(indices, distances);
    distances[trees.nearest - 1] = reach * reach; // The search looks no farther than its worst result.
    team.tree.findNeighbors(results, centre.data(), {});
    for (size_t k = 0; k < results.size(); k++) list_push(&trees.found.now, team.cloud.units[indices[k]]);
}

void *create(const crowd *c, settings chosen)
{
    auto *trees = new Trees{pairs_make(c), chosen.nearest, {}};
    for (int i = 0; i < c->unit_count; i++) trees->teams[c->layer[i] - 1].cloud.units.push_back(i);
    return trees;
}

template <void finish(pairs *, int, size_t)> void step(void *self, const crowd *c)
{
    auto &trees = *static_cast<Trees *>(self);
    for (Team &team : trees.teams) {
        team.cloud.points.clear();
        for (int unit : team.cloud.units) team.cloud.points.push_back(on_ground(c, unit));
        team.tree.buildIndex();
    }
    pairs_begin_step(&trees.found);
    for (int s = 0; s < c->sensor_count; s++) {
        size_t first = trees.found.now.count;
        search(trees, c, c->sensors[s]);
        finish(&trees.found, s, first);
    }
}

void destroy(void *self)
{
    auto *trees = static_cast<Trees *>(self);
    pairs_free(&trees->found);
    delete trees;
}

} // namespace

const contender nanoflann_events = {nullptr, create, step<pairs_diff>, pairs_found, nullptr, nullptr, destroy};
const contender nanoflann_queries = {nullptr, create, step<pairs_keep>, pairs_found, nullptr, nullptr, destroy};
