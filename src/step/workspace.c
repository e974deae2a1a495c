#include "step/workspace.h"

enum { SMALL_BURST = 2048, MAX_PATIENCE = 1024 };

static void free_scratch_tree(espy_heap *heap, espy_tree *tree)
{
    espy_extent extents[ESPY_TREE_EXTENTS];
    espy_extents_free(heap, extents, espy_tree_extents(tree, extents));
    *tree = (espy_tree){0};
}

void espy_workspace_free(espy_heap *heap, espy_workspace *workspace)
{
    free_scratch_tree(heap, &workspace->streaks);
    espy_buffer_free(heap, &workspace->twigs.buffer);
    espy_buffer_free(heap, &workspace->candidates.buffer);
    espy_buffer_free(heap, &workspace->outcomes.buffer);
    espy_buffer_free(heap, &workspace->verdicts.buffer);
    espy_buffer_free(heap, &workspace->events.buffer);
    for (uint32_t i = 0; i < ESPY_MAX_TASKS; i++) espy_buffer_free(heap, &workspace->tasks[i].found.buffer);
    workspace->peak = 0, workspace->quiet_steps = 0;
}

void espy_workspace_trim(espy_heap *heap, espy_workspace *workspace)
{
    if (workspace->candidate_count > workspace->peak) workspace->peak = workspace->candidate_count;
    bool quiet = workspace->peak > SMALL_BURST && workspace->candidate_count < workspace->peak / 4;
    workspace->quiet_steps = quiet ? workspace->quiet_steps + 1 : 0;
    if (workspace->quiet_steps <= workspace->patience) return;
    /* Waiting longer each time keeps a game with regular bursts from allocating for each. */
    if (workspace->patience < MAX_PATIENCE) workspace->patience = 4 * workspace->patience + 16;
    espy_workspace_free(heap, workspace);
}
