/* Keeping walls and their edges, whatever their form. */
#include "base/check.h"
#include "world.h"

espy_wall_def espy_default_wall_def(void) { return (espy_wall_def){.layers = 1, .stamp = ESPY_STAMP}; }

bool espy_wall_exists(const espy_world *world, espy_wall wall) { return espy_check_wall(world, wall) == ESPY_OK; }

espy_status espy_check_wall(const espy_world *world, espy_wall wall)
{
    if (!world) return ESPY_ERROR_NULL;
    return espy_slots_has(&world->walls.slots, wall.index, wall.generation) ? ESPY_OK : ESPY_ERROR_HANDLE;
}

static espy_status check_wall_def(const espy_world *world, const espy_wall_def *def)
{
    if (!def) return ESPY_ERROR_NULL;
    if (def->stamp != ESPY_STAMP) return ESPY_ERROR_DEF;
    return espy_units_has_or_null(&world->units, def->owner) ? ESPY_OK : ESPY_ERROR_HANDLE;
}

typedef void edge_action(espy_walls *walls, uint32_t edge);

static void for_each_edge(espy_walls *walls, uint32_t wall, edge_action *action)
{
    const uint32_t *chains = espy_wall_block(walls, wall);
    for (uint32_t chain = 0; chain < walls->records.at[wall].chain_count; chain++)
        for (uint32_t edge = chains[chain]; edge != ESPY_NONE; edge = walls->links.at[edge].next) action(walls, edge);
}

static void index_edge(espy_walls *walls, uint32_t index)
{
    uint32_t slot = walls->links.at[index].wall;
    const espy_wall_record *wall = &walls->records.at[slot];
    espy_edge edge = walls->edges.at[index];
    walls->any_owned |= wall->owner.generation != 0;
    espy_tree_insert(
        &walls->tree,
        &(espy_item){{edge.from, edge.to}, 0, wall->layers, index, wall->owner.generation ? slot : ESPY_NONE});
}

static void unindex_edge(espy_walls *walls, uint32_t index) { espy_tree_remove(&walls->tree, index); }

static void note_edge(espy_walls *walls, uint32_t index) { espy_walls_note_change(walls, walls->edges.at[index]); }

void espy_walls_note_change(espy_walls *walls, espy_edge edge)
{
    if (walls->change_count < ESPY_CAPACITY(walls->changes))
        walls->changes.at[walls->change_count++] = edge;
    else
        walls->all_changed = true;
}

void espy_walls_note_wall(espy_walls *walls, uint32_t wall)
{
    for_each_edge(walls, wall, note_edge);
    if (walls->records.at[wall].edge_count > walls->tree.count / 4) espy_tree_pack(&walls->tree);
}

static void switch_wall(espy_walls *walls, uint32_t slot, bool enabled)
{
    if (walls->records.at[slot].enabled == enabled) return;
    walls->records.at[slot].enabled = enabled;
    for_each_edge(walls, slot, enabled ? index_edge : unindex_edge);
    espy_walls_note_wall(walls, slot);
}

/* The index has room for disabled edges too, so that shutting a door cannot fail. */
espy_status espy_walls_reserve_edges(espy_heap *heap, espy_walls *walls, uint64_t count)
{
    if (count > ESPY_MAX_COUNT - walls->edge_count) return ESPY_ERROR_TOO_MANY;
    uint32_t total = walls->edge_count + (uint32_t)count;
    ESPY_TRY(ESPY_RESERVE(heap, walls->edges, total));
    ESPY_TRY(ESPY_RESERVE(heap, walls->links, total));
    ESPY_TRY(ESPY_RESERVE(heap, walls->changes, total / 2 + 16));
    return espy_tree_reserve(heap, &walls->tree, total, total);
}

void espy_walls_add_edge(espy_walls *walls, uint32_t wall, uint32_t chain, espy_edge edge, espy_solid solid)
{
    uint32_t index = walls->free_edge, *first = &espy_wall_block(walls, wall)[chain];
    if (walls->edge_count++ < walls->edge_slots)
        walls->free_edge = walls->links.at[index].next;
    else
        index = walls->edge_slots++;
    walls->edges.at[index] = edge;
    walls->links.at[index] = (espy_edge_link){wall, *first, solid};
    *first = index;
    walls->records.at[wall].edge_count++;
    if (walls->records.at[wall].enabled) index_edge(walls, index);
}

void espy_walls_clear_chain(espy_walls *walls, uint32_t wall, uint32_t chain)
{
    for (uint32_t *first = &espy_wall_block(walls, wall)[chain]; *first != ESPY_NONE;) {
        uint32_t index = *first;
        if (walls->records.at[wall].enabled) unindex_edge(walls, index);
        *first = walls->links.at[index].next;
        walls->links.at[index].next = walls->free_edge, walls->free_edge = index;
        walls->edge_count--, walls->records.at[wall].edge_count--;
    }
}

static void wall_block_moved(void *walls, uint32_t wall, uint32_t offset)
{
    ((espy_walls *)walls)->records.at[wall].block = offset;
}

espy_status espy_walls_begin(espy_world *world, const espy_wall_def *def, uint32_t chain_count, uint32_t cell_words,
                             uint64_t edge_count, espy_wall *wall)
{
    espy_wall_def defaults = espy_default_wall_def();
    if (!def) def = &defaults;
    ESPY_TRY(check_wall_def(world, def));

    espy_walls *walls = &world->walls;
    uint32_t words = chain_count + cell_words;
    ESPY_TRY(espy_walls_reserve_edges(&world->heap, walls, edge_count));
    ESPY_TRY(espy_slots_reserve(&world->heap, &walls->slots));
    ESPY_TRY(ESPY_RESERVE(&world->heap, walls->records, espy_slots_needed(&walls->slots)));
    ESPY_TRY(espy_pool_reserve(&world->heap, &walls->blocks, ESPY_POOL_HEADER + words, wall_block_moved, walls));

    uint32_t slot = espy_slots_take(&walls->slots);
    walls->records.at[slot] = (espy_wall_record){.user_data = def->user_data,
                                                 .owner = def->owner,
                                                 .layers = def->layers,
                                                 .block = espy_pool_take(&walls->blocks, slot, words),
                                                 .chain_count = chain_count,
                                                 .enabled = true};
    uint32_t *block = espy_wall_block(walls, slot);
    for (uint32_t i = 0; i < words; i++) block[i] = i < chain_count ? ESPY_NONE : 0;
    *wall = (espy_wall){slot, espy_slots_generation(&walls->slots, slot)};
    return ESPY_OK;
}

espy_status espy_wall_remove(espy_world *world, espy_wall wall)
{
    ESPY_TRY(espy_wall_disable(world, wall));
    espy_walls *walls = &world->walls;
    const espy_wall_record *record = &walls->records.at[wall.index];
    for (uint32_t chain = 0; chain < record->chain_count; chain++) espy_walls_clear_chain(walls, wall.index, chain);
    espy_pool_release(&walls->blocks, record->block);
    espy_slots_kill(&walls->slots, wall.index);
    espy_slots_release(&walls->slots, wall.index);
    return ESPY_OK;
}

espy_status espy_wall_enable(espy_world *world, espy_wall wall)
{
    ESPY_TRY(espy_check_wall(world, wall));
    switch_wall(&world->walls, wall.index, true);
    return ESPY_OK;
}

espy_status espy_wall_disable(espy_world *world, espy_wall wall)
{
    ESPY_TRY(espy_check_wall(world, wall));
    switch_wall(&world->walls, wall.index, false);
    return ESPY_OK;
}

espy_status espy_wall_is_enabled(const espy_world *world, espy_wall wall, bool *enabled)
{
    if (!enabled) return ESPY_ERROR_NULL;
    ESPY_TRY(espy_check_wall(world, wall));
    *enabled = world->walls.records.at[wall.index].enabled;
    return ESPY_OK;
}

espy_status espy_wall_get(const espy_world *world, espy_wall wall, espy_wall_def *def)
{
    if (!def) return ESPY_ERROR_NULL;
    ESPY_TRY(espy_check_wall(world, wall));
    const espy_wall_record *record = &world->walls.records.at[wall.index];
    *def = (espy_wall_def){record->user_data, espy_units_live_or_null(&world->units, record->owner), record->layers,
                           ESPY_STAMP};
    return ESPY_OK;
}

espy_status espy_wall_set(espy_world *world, espy_wall wall, const espy_wall_def *def)
{
    ESPY_TRY(espy_check_wall(world, wall));
    ESPY_TRY(check_wall_def(world, def));
    espy_wall_record *record = &world->walls.records.at[wall.index];
    record->user_data = def->user_data;
    if (def->layers == record->layers && ESPY_SAME_HANDLE(def->owner, record->owner)) return ESPY_OK;
    bool enabled = record->enabled;
    switch_wall(&world->walls, wall.index, false);
    record->layers = def->layers, record->owner = def->owner;
    switch_wall(&world->walls, wall.index, enabled);
    return ESPY_OK;
}

espy_status espy_wall_edges(const espy_world *world, espy_wall wall, espy_edge *edges, size_t capacity, size_t *total)
{
    if (!total || (capacity && !edges)) return ESPY_ERROR_NULL;
    ESPY_TRY(espy_check_wall(world, wall));
    const espy_walls *walls = &world->walls;
    const espy_wall_record *record = &walls->records.at[wall.index];
    const uint32_t *chains = espy_wall_block(walls, wall.index);
    size_t written = 0;
    for (uint32_t chain = 0; chain < record->chain_count && written < capacity; chain++)
        for (uint32_t edge = chains[chain]; edge != ESPY_NONE && written < capacity; edge = walls->links.at[edge].next)
            edges[written++] = walls->edges.at[edge];
    *total = record->edge_count;
    return ESPY_OK;
}

espy_status espy_walls_prepare(espy_heap *heap, const espy_walls *walls, espy_tree *changes)
{
    uint32_t count = walls->all_changed ? 0 : walls->change_count;
    ESPY_TRY(espy_tree_reserve(heap, changes, count, count));
    espy_tree_clear(changes);
    for (uint32_t i = 0; i < count; i++) {
        espy_edge edge = walls->changes.at[i];
        espy_tree_append(changes, &(espy_item){{edge.from, edge.to}, 0, ESPY_ALL_LAYERS, i, ESPY_NONE});
    }
    espy_tree_pack(changes);
    return ESPY_OK;
}

void espy_walls_settle(espy_walls *walls) { walls->change_count = 0, walls->all_changed = false; }

espy_extent *espy_walls_extents(const espy_walls *walls, espy_extent *next)
{
    *next++ = ESPY_EXTENT(walls->records, walls->slots.count);
    *next++ = ESPY_EXTENT(walls->blocks.words, walls->blocks.used);
    *next++ = ESPY_EXTENT(walls->edges, walls->edge_slots);
    *next++ = ESPY_EXTENT(walls->links, walls->edge_slots);
    *next++ = ESPY_EXTENT(walls->changes, walls->change_count);
    return espy_tree_extents(&walls->tree, espy_slots_extents(&walls->slots, next));
}
