/* What the kernels need that does not depend on the instruction set. It comes before any pragma that names one. */
#ifndef ESPY_KERNELS_SHARED_H
#define ESPY_KERNELS_SHARED_H

#include "base/keys.h"
#include "base/lane_sets.h"
#include "base/sort.h"
#include "kernels/kernels.h"
#include "sight/survey.h"
#include "step/legs.h"
#include "step/polygons.h"
#include "step/rules.h"
#include "store/ranks.h"

#endif
