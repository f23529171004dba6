#pragma once

// Posing one model, stage by stage. Link rigscope::pose.
//
//   Pose pose = rest_pose(model);
//   sample_clip(model.clips[0], seconds, pose.local);
//   apply_edits(edits, pose.local.bones);
//   compute_world(model.bones, pose.local.bones, edits, pose.world);
//
// - The caller owns the buffers, which must be those of this model. Posing again reuses their memory.
// - A time is in seconds from the clip's start, and is clamped to it. A bone that a clip does not move keeps its value.
// - Angles are degrees, counter-clockwise seen from the positive axis. A bone turns about its authored pivot.
// - The stages keep no state, so threads may pose one model into different buffers.

#include "pose/blend.h"
#include "pose/deform.h"
#include "pose/edit.h"
#include "pose/pose.h"
#include "pose/sample.h"
#include "pose/world.h"
