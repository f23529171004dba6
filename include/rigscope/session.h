#pragma once

// All that the window and a script can do, without a window. Link rigscope::session.
//
//   Session session;
//   session.run(call_of("open", "tank.fbx"));
//   session.run(call_of("rotate", "turret_geo=y:45"));
//   const Outcome saved = session.run(call_of("save", "tank.rigscope"));
//
// - `operation_groups` lists the operations. A released one keeps its name and its words.
// - A call succeeds or changes nothing; `Outcome::result` says which. Each change to the document can be undone.
// - References to the scene, the work and the poses are good until the next call. One thread uses a session at a time.
// - It imports in your process and draws no pictures, unless its `Services` say otherwise.

#include "session/operation.h"
#include "session/script.h"
#include "session/session.h"
