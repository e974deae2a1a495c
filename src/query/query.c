/* Immediate queries for units. */
#include "query/query.h"

#include "geometry/sector.h"
#include "query/shortlist.h"
#include "world.h"

espy_query espy_query_at(espy_shape shape, espy_vec2 position)
{
    return (espy_query){shape, {position, {1, 0}}, ESPY_ALL_LAYERS, ESPY_ALL_LAYERS, {0, 0}, ESPY_STAMP};
}

espy_status espy_check_query(const espy_world *world, const espy_query *query)
{
    if (!world || !query) return ESPY_ERROR_NULL;
    if (query->stamp != ESPY_STAMP) return ESPY_ERROR_DEF;
    ESPY_TRY(espy_check_shape(query->shape));
    ESPY_TRY(espy_check_pose(query->shape, query->pose));
    return espy_units_has_or_null(&world->units, query->skip) ? ESPY_OK : ESPY_ERROR_HANDLE;
}

typedef enum query_goal { FIND_ALL, FIND_ANY, FIND_NEAREST } query_goal;

typedef struct unit_search {
    const espy_world *world;
    const espy_query *query;
    query_goal goal;
    bool is_plain; /* no cone, hole or wall, so that the vector code's word is enough away from the rim */
    espy_posed_sector shape;
    espy_lookout lookout;
    espy_hit *hits;
    size_t capacity, total;
    espy_shortlist best;
} unit_search;

static void begin_search(unit_search *search, const espy_world *world, const espy_query *query)
{
    espy_shape shape = query->shape;
    espy_lookout *lookout = &search->lookout;
    search->world = world, search->query = query;
    search->is_plain = shape.fov == 360 && shape.min_range == 0 && !(world->walls.tree.count && query->blocked_by);
    lookout->labels = search->goal == FIND_NEAREST ? world->units.labels.at : NULL;
    lookout->paths = world->units.paths.at, lookout->position = espy_flush_point(query->pose.position);
    lookout->aspect = shape.aspect, lookout->y_scale = 1 / shape.aspect, lookout->range = shape.range;
    lookout->drift = world->bodies.drift * 1.00001F;
    lookout->detects = query->detects, lookout->skip = query->skip.generation ? query->skip.index : ESPY_NONE;
    lookout->is_narrow = shape.fov <= 180, lookout->nearest_first = search->goal != FIND_ALL;
    lookout->one_will_do = search->is_plain && search->goal != FIND_ALL && search->capacity <= 1;
    if (search->is_plain) return;

    search->shape = espy_sector_pose(espy_sector_of(shape), query->pose);
    espy_dvec facing = search->shape.facing, back = espy_scale(facing, -search->shape.sector.sin_half);
    espy_dvec across = espy_scale((espy_dvec){-facing.y, facing.x}, search->shape.sector.cos_half);
    lookout->outward[0] = espy_narrow(espy_add(back, across)),
    lookout->outward[1] = espy_narrow(espy_sub(back, across));
}

static void limit_lookout(espy_lookout *lookout, float limit)
{
    lookout->limit = limit, lookout->limit_square = limit * limit;
}

static const espy_leaf *sighted_leaf(const unit_search *search, uint32_t place)
{
    return &search->world->bodies.tree.leaves.at[place / ESPY_WIDTH];
}

/* The leaf is in the cache and the store is not, so the leaf is read unless a move has left it behind. */
static espy_vec2 sighted_position(const unit_search *search, const espy_sightings *seen, uint32_t index)
{
    if (search->lookout.drift > 0) return search->lookout.paths[seen->slots[index]].to;
    return espy_leaf_path(sighted_leaf(search, seen->places[index]), seen->places[index] % ESPY_WIDTH).to;
}

static void apply_rules(unit_search *search, espy_sightings *seen)
{
    if (search->is_plain) search->shape = espy_sector_pose(espy_sector_of(search->query->shape), search->query->pose);
    espy_viewer viewer =
        espy_world_viewer(search->world, search->world->walls.tree.count ? search->query->blocked_by : 0);
    viewer.from_unit = search->lookout.skip;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < seen->count && !(kept && search->goal == FIND_ANY); i++) {
        uint32_t slot = viewer.to_unit = seen->slots[i], place = seen->places[i];
        espy_vec2 position = sighted_position(search, seen, i);
        bool found =
            espy_posed_touches(&search->shape, position, sighted_leaf(search, place)->radius[place % ESPY_WIDTH]);
        if (viewer.blocked_by && found) found = espy_blockers_clear(&viewer, search->shape.position, position);
        seen->slots[kept] = slot, seen->places[kept] = place, seen->squares[kept] = seen->squares[i];
        kept += found;
    }
    seen->count = kept;
}

/* Keeps the sightings that the rules confirm. */
ESPY_INLINE void confirm_sightings(unit_search *search, espy_sightings *seen)
{
    if (!search->is_plain || seen->on_rim) apply_rules(search, seen);
}

ESPY_INLINE void write_found_hit(const unit_search *search, size_t rank, uint32_t slot, espy_vec2 position,
                                 float square)
{
    const espy_units *units = &search->world->units;
    espy_write_hit(&search->hits[rank], units, slot, position, square, units->labels.at[slot].priority);
}

ESPY_INLINE void write_sighting(const unit_search *search, size_t rank, const espy_sightings *seen, uint32_t index)
{
    write_found_hit(search, rank, seen->slots[index], sighted_position(search, seen, index), seen->squares[index]);
}

static void write_nearest(unit_search *search, const espy_sightings *seen)
{
    uint64_t least = UINT64_MAX;
    uint32_t best = 0;
    for (uint32_t i = 0; seen->count > 1 && i < seen->count; i++) {
        uint64_t key = espy_ranked(espy_float_bits(seen->squares[i]), seen->slots[i]);
        best = key < least ? i : best, least = key < least ? key : least;
    }
    if (seen->count) write_sighting(search, 0, seen, best);
}

/* Sends each sighting straight to its place in the buffer. Returns false, having written nothing, on a tie. */
static bool write_by_rank(unit_search *search, const espy_sightings *seen)
{
    uint32_t order[ESPY_SIGHTING_ROOM], ranks[ESPY_SIGHTING_ROOM], count = seen->count, sum = 0;
    search->world->kernels->rank(search->goal == FIND_NEAREST ? (const void *)seen->squares : seen->slots, count,
                                 ranks);
    if (search->goal == FIND_ALL && count <= search->capacity) {
        for (uint32_t i = 0; i < count; i++) write_sighting(search, ranks[i], seen, i);
        return true;
    }
    for (uint32_t i = 0; i < count; i++) order[ranks[i]] = i, sum += ranks[i];
    if (2 * sum != count * (count - 1)) return false;
    for (size_t rank = 0; rank < count && rank < search->capacity; rank++)
        write_sighting(search, rank, seen, order[rank]);
    return true;
}

static bool shortlist_sightings(void *context, espy_sightings *seen)
{
    unit_search *search = context;
    espy_shortlist *best = &search->best;
    confirm_sightings(search, seen);
    search->total += seen->count;
    for (uint32_t i = 0; best->capacity && i < seen->count; i++)
        espy_shortlist_offer(
            best, espy_ranked(search->goal == FIND_NEAREST ? espy_float_bits(seen->squares[i]) : 0, seen->slots[i]));
    if (search->goal != FIND_NEAREST) return search->goal == FIND_ALL || !search->total;
    if (best->count < best->capacity) return true;
    if (best->capacity <= ESPY_SHORT_LIST / 2 || best->bar == UINT64_MAX) espy_shortlist_cut(best);
    search->lookout.limit_square = espy_bits_float((uint32_t)(best->bar >> 32));
    return true;
}

/* The way that copes with any crowd: leaf by leaf, and nearest first if that lets it stop early. */
static void search_thoroughly(unit_search *search)
{
    const espy_world *world = search->world;
    espy_lookout *lookout = &search->lookout;
    limit_lookout(lookout, ESPY_FAR), search->total = 0;
    espy_shortlist_begin(&search->best, search->hits, search->capacity);
    world->kernels->find_units(&world->bodies.tree, lookout, shortlist_sightings, search);
    espy_shortlist_cut(&search->best);
    for (size_t i = search->best.count; i--;) {
        uint32_t slot = espy_shortlist_unit(&search->best, i);
        espy_vec2 position = world->units.paths.at[slot].to;
        write_found_hit(search, i, slot, position, espy_distance_square(lookout->position, position, lookout->y_scale));
    }
}

/* The square root of a / b, to a few percent: halving a float's bits halves its exponent. */
static float rough_root_of_ratio(float a, float b)
{
    return espy_bits_float((espy_float_bits(a) + 2 * espy_float_bits(0.98F) - espy_float_bits(b)) / 2);
}

/* At the crowd's typical density, this distance nearly always holds as many units as are wanted. */
static float guess_limit(const unit_search *search)
{
    espy_shape shape = search->query->shape;
    float expected = 1.5F + 1.7F * (float)search->capacity;
    if (shape.fov < 360) expected *= 360 / espy_maxf(shape.fov, 1);
    return search->world->bodies.tree.leaf_size * rough_root_of_ratio(expected / 64, shape.aspect);
}

/* The way that suits a few units: all at once, and in no order. Returns false if it has no answer. */
static bool search_quickly(unit_search *search)
{
    enum { GUESSES = 3 };
    const espy_world *world = search->world;
    espy_lookout *lookout = &search->lookout;
    float limit = search->goal == FIND_ALL ? ESPY_FAR : guess_limit(search);
    /* Staying well within the range is so much quicker that it is worth a slightly worse guess. */
    if (lookout->one_will_do && limit < 1.3F * lookout->range)
        limit = espy_minf(limit, ESPY_WELL_WITHIN * lookout->range);
    for (int guess = 0; guess < GUESSES; guess++, limit *= 1.6F) {
        espy_sightings seen;
        limit_lookout(lookout, limit <= ESPY_WELL_WITHIN * lookout->range ? limit : ESPY_FAR);
        if (!world->kernels->glance(&world->bodies.tree, lookout, &seen)) return false;
        confirm_sightings(search, &seen);
        search->total = seen.count;
        if (lookout->limit < ESPY_FAR && (!seen.count || seen.count < search->capacity)) continue;
        if (search->goal == FIND_NEAREST && search->capacity == 1)
            write_nearest(search, &seen);
        else if (search->capacity)
            return write_by_rank(search, &seen);
        return true;
    }
    return false;
}

/* Fills the buffer with the best of what it finds. Returns how many it found, which may be more. */
static size_t run_query(const espy_world *world, const espy_query *query, query_goal goal, espy_hit *hits,
                        size_t capacity)
{
    if (!world->bodies.tree.count) return 0;
    unit_search search;
    search.goal = goal, search.hits = hits, search.capacity = capacity;
    begin_search(&search, world, query);
    if (!search_quickly(&search)) search_thoroughly(&search);
    return search.total;
}

espy_status espy_query_all(const espy_world *world, const espy_query *query, espy_hit *hits, size_t capacity,
                           size_t *total)
{
    if (!total || (capacity && !hits)) return ESPY_ERROR_NULL;
    ESPY_TRY(espy_check_query(world, query));
    *total = run_query(world, query, FIND_ALL, hits, capacity);
    return ESPY_OK;
}

espy_status espy_query_count(const espy_world *world, const espy_query *query, size_t *count)
{
    return espy_query_all(world, query, NULL, 0, count);
}

espy_status espy_query_any(const espy_world *world, const espy_query *query, bool *any)
{
    if (!any) return ESPY_ERROR_NULL;
    ESPY_TRY(espy_check_query(world, query));
    *any = run_query(world, query, FIND_ANY, NULL, 0) > 0;
    return ESPY_OK;
}

espy_status espy_query_nearest(const espy_world *world, const espy_query *query, espy_hit *hits, size_t capacity,
                               size_t *count)
{
    if (!count || (capacity && !hits)) return ESPY_ERROR_NULL;
    ESPY_TRY(espy_check_query(world, query));
    size_t found = capacity ? run_query(world, query, FIND_NEAREST, hits, capacity) : 0;
    *count = found < capacity ? found : capacity;
    return ESPY_OK;
}
