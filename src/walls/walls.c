#include "walls/walls.h"

#include "base/assert.h"
#include "walls/edges.h"
#include "walls/room.h"

enum { RECORD_WORDS = sizeof(espy_wall_record) / sizeof(uint32_t), MOST_CHANGES_PER_WALL = 32 };

_Static_assert(_Alignof(espy_wall_record) == _Alignof(uint32_t), "a record may start at any word of the pool");

void espy_walls_log(espy_walls *walls, espy_wall_edit edit, uint32_t slot, const void *words, size_t size)
{
    espy_digest history = walls->history;
    espy_digest_add(&history, (uint64_t)size << 32 | slot << 3 | edit);
    for (size_t offset = 0; offset < size; offset += sizeof(uint64_t)) {
        uint32_t pair[2] = {0};
        memcpy(&pair[0], (const char *)words + offset, sizeof *pair);
        if (offset + sizeof *pair < size) memcpy(&pair[1], (const char *)words + offset + sizeof *pair, sizeof *pair);
        espy_digest_add(&history, (uint64_t)pair[1] << 32 | pair[0]);
    }
    walls->history = history;
}

static void log_wall_record(espy_walls *walls, uint32_t slot)
{
    espy_walls_log(walls, ESPY_EDIT_RECORD, slot, espy_wall_at(walls, slot), sizeof(espy_wall_record));
}

/* Notes all of a wall's edges as changed. Those of a large wall go in runs, since neighbours in a walk are close. */
static void note_whole_wall(espy_walls *walls, uint32_t slot)
{
    uint32_t edge_count = espy_wall_at(walls, slot)->edge_count, walked = 0, in_box = 0;
    uint32_t run = (edge_count + MOST_CHANGES_PER_WALL - 1) / MOST_CHANGES_PER_WALL;
    espy_box box = {0};
    for (espy_edge_walk walk = espy_walk_edges(walls, slot); espy_next_edge(&walk);) {
        espy_box around_edge = espy_box_around(walk.edge.from, walk.edge.to);
        box = in_box ? espy_box_union(box, around_edge) : around_edge;
        walked++;
        in_box++;
        if (in_box < run && walked < edge_count) continue;
        espy_changes_note(&walls->changes, box);
        in_box = 0;
    }
}

static void unlist_from_owner(espy_walls *walls, uint32_t slot)
{
    espy_wall_record *wall = espy_wall_at(walls, slot);
    if (!wall->owner.generation) return;
    if (wall->previous_owned == ESPY_NONE)
        walls->first_owned.at[wall->owner.index] = wall->next_owned;
    else
        espy_wall_at(walls, wall->previous_owned)->next_owned = wall->next_owned;
    if (wall->next_owned != ESPY_NONE) espy_wall_at(walls, wall->next_owned)->previous_owned = wall->previous_owned;
}

static void set_wall_owner(espy_walls *walls, uint32_t slot, espy_unit owner)
{
    unlist_from_owner(walls, slot);
    espy_wall_record *wall = espy_wall_at(walls, slot);
    wall->owner = owner;
    wall->previous_owned = ESPY_NONE;
    wall->next_owned = ESPY_NONE;
    if (!owner.generation) return;

    ESPY_ASSERT(owner.index < ESPY_CAPACITY(walls->first_owned));
    while (walls->owner_count <= owner.index) walls->first_owned.at[walls->owner_count++] = ESPY_NONE;
    wall->next_owned = walls->first_owned.at[owner.index];
    if (wall->next_owned != ESPY_NONE) espy_wall_at(walls, wall->next_owned)->previous_owned = slot;
    walls->first_owned.at[owner.index] = slot;
}

static void apply_wall_def(espy_walls *walls, uint32_t slot, const espy_wall_def *def)
{
    espy_wall_record *wall = espy_wall_at(walls, slot);
    wall->user_data[0] = (uint32_t)def->user_data;
    wall->user_data[1] = (uint32_t)(def->user_data >> 32);
    wall->layers = def->layers;
    if (!ESPY_SAME_HANDLE(def->owner, wall->owner)) set_wall_owner(walls, slot, def->owner);
}

/* Passes an edit of a wall's record on to the history, the tree and the changes. An edit that changes nothing leaves
 * no trace, so a game may repeat it in every frame. */
static void publish_wall_edit(espy_walls *walls, uint32_t slot, const espy_wall_record *old)
{
    const espy_wall_record *wall = espy_wall_at(walls, slot);
    if (memcmp(wall, old, sizeof *wall) == 0) return;
    log_wall_record(walls, slot);

    uint32_t layers = espy_wall_active_layers(wall), owner = espy_wall_owner_index(wall);
    if (layers == espy_wall_active_layers(old) && owner == espy_wall_owner_index(old)) return;
    for (espy_edge_walk walk = espy_walk_edges(walls, slot); espy_next_edge(&walk);)
        espy_tree_relabel(&walls->tree, walk.index, layers, owner);
    if (layers | espy_wall_active_layers(old)) note_whole_wall(walls, slot);
}

espy_status espy_walls_begin(espy_heap *heap, espy_walls *walls, const espy_wall_def *def, espy_wall_size size,
                             uint32_t *slot)
{
    uint32_t words = RECORD_WORDS + size.chains + size.map_words;
    ESPY_TRY(espy_walls_reserve(heap, walls, (espy_wall_needs){size.edges, words, def->owner}));

    *slot = espy_slots_take(&walls->slots);
    walls->offsets.at[*slot] = espy_pool_take(&walls->blocks, *slot, words);
    *espy_wall_at(walls, *slot) = (espy_wall_record){.is_enabled = true,
                                                     .is_tile_map = size.map_words > 0,
                                                     .chain_count = size.chains,
                                                     .previous_owned = ESPY_NONE,
                                                     .next_owned = ESPY_NONE};
    apply_wall_def(walls, *slot, def);
    for (uint32_t chain = 0; chain < size.chains; chain++) espy_wall_chains(walls, *slot)[chain] = ESPY_NONE;
    memset(espy_wall_map_words(walls, *slot), 0, size.map_words * sizeof(uint32_t));
    return ESPY_OK;
}

void espy_walls_finish(espy_heap *heap, espy_walls *walls, uint32_t slot)
{
    espy_tree_finish_adding(heap, &walls->tree);
    log_wall_record(walls, slot);
    if (espy_wall_active_layers(espy_wall_at(walls, slot))) note_whole_wall(walls, slot);
}

void espy_walls_remove(espy_heap *heap, espy_walls *walls, uint32_t slot)
{
    const espy_wall_record *wall = espy_wall_at(walls, slot);
    if (espy_wall_active_layers(wall)) note_whole_wall(walls, slot);
    for (uint32_t chain = 0; chain < wall->chain_count; chain++)
        while (espy_wall_chains(walls, slot)[chain] != ESPY_NONE)
            espy_walls_remove_edge(walls, (espy_chain_place){slot, chain, 0});
    unlist_from_owner(walls, slot);
    espy_pool_release(&walls->blocks, walls->offsets.at[slot]);
    espy_slots_kill(&walls->slots, slot);
    espy_slots_release(&walls->slots, slot);
    espy_walls_log(walls, ESPY_EDIT_REMOVAL, slot, NULL, 0);

    espy_tree_pack_if_sparse(heap, &walls->tree);
    espy_walls_trim(heap, walls);
}

void espy_walls_set_enabled(espy_walls *walls, uint32_t slot, bool enabled)
{
    espy_wall_record old = *espy_wall_at(walls, slot);
    espy_wall_at(walls, slot)->is_enabled = enabled;
    publish_wall_edit(walls, slot, &old);
}

espy_status espy_walls_set(espy_heap *heap, espy_walls *walls, uint32_t slot, const espy_wall_def *def)
{
    ESPY_TRY(espy_walls_reserve(heap, walls, (espy_wall_needs){.owner = def->owner}));
    espy_wall_record old = *espy_wall_at(walls, slot);
    apply_wall_def(walls, slot, def);
    publish_wall_edit(walls, slot, &old);
    return ESPY_OK;
}

void espy_walls_disown(espy_walls *walls, uint32_t unit)
{
    while (unit < walls->owner_count && walls->first_owned.at[unit] != ESPY_NONE) {
        uint32_t slot = walls->first_owned.at[unit];
        espy_wall_record old = *espy_wall_at(walls, slot);
        set_wall_owner(walls, slot, (espy_unit){0, 0});
        publish_wall_edit(walls, slot, &old);
    }
}

void espy_walls_settle(espy_heap *heap, espy_walls *walls)
{
    if (!walls->changes.count) return;
    walls->changes.count = 0;
    espy_walls_log(walls, ESPY_EDIT_STEP, 0, NULL, 0);
    espy_walls_trim(heap, walls);
}
