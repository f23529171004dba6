#pragma once

/// Characters of the Fork Awesome font.
namespace rigscope::ui::icon {

inline constexpr const char* camera = "\uf03d";
inline constexpr const char* close = "\uf00d";
inline constexpr const char* collapsed = "\uf0da";
inline constexpr const char* copy = "\uf24d";
inline constexpr const char* drive = "\uf1b9";
inline constexpr const char* empty = "\uf10c";
inline constexpr const char* expanded = "\uf0d7";
inline constexpr const char* eye = "\uf06e";
inline constexpr const char* eye_shut = "\uf070";
inline constexpr const char* file = "\uf016";
inline constexpr const char* filter = "\uf0b0";
inline constexpr const char* first = "\uf049";
inline constexpr const char* flag = "\uf024";
inline constexpr const char* folder = "\uf07b";
inline constexpr const char* folder_open = "\uf07c";
inline constexpr const char* folder_up = "\uf148";
inline constexpr const char* frame = "\uf05b";
inline constexpr const char* graph = "\uf201";
inline constexpr const char* grid = "\uf00a";
inline constexpr const char* hand = "\uf0a6";
inline constexpr const char* home = "\uf015";
inline constexpr const char* image = "\uf03e";
inline constexpr const char* info = "\uf05a";
inline constexpr const char* joint = "\uf192";
inline constexpr const char* key = "\uf084";
inline constexpr const char* last = "\uf050";
inline constexpr const char* light = "\uf0eb";
inline constexpr const char* link = "\uf0c1";
inline constexpr const char* loop = "\uf079";
inline constexpr const char* magnet = "\uf076";
inline constexpr const char* material = "\uf1fc";
inline constexpr const char* mesh = "\uf1b2";
inline constexpr const char* move = "\uf047";
inline constexpr const char* next = "\uf051";
inline constexpr const char* next_key = "\uf101";
inline constexpr const char* pause = "\uf04c";
inline constexpr const char* pencil = "\uf040";
inline constexpr const char* pin = "\uf08d";
inline constexpr const char* ping_pong = "\uf0ec";
inline constexpr const char* play = "\uf04b";
inline constexpr const char* plus = "\uf067";
inline constexpr const char* pointer = "\uf245";
inline constexpr const char* previous = "\uf048";
inline constexpr const char* previous_key = "\uf100";
inline constexpr const char* range = "\uf07e";
inline constexpr const char* recent = "\uf1da";
inline constexpr const char* record = "\uf111";
inline constexpr const char* reset = "\uf0e2";
inline constexpr const char* reverse = "\uf04a";
inline constexpr const char* rotate = "\uf021";
inline constexpr const char* save = "\uf0c7";
inline constexpr const char* scale = "\uf065";
inline constexpr const char* scissors = "\uf0c4";
inline constexpr const char* skeleton = "\uf0e8";
inline constexpr const char* sliders = "\uf1de";
inline constexpr const char* tag = "\uf02b";
inline constexpr const char* trash = "\uf1f8";
inline constexpr const char* up = "\uf062";
inline constexpr const char* down = "\uf063";
inline constexpr const char* warning = "\uf071";
inline constexpr const char* wireframe = "\uf1cb";

} // namespace rigscope::ui::icon
