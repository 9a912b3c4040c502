#pragma once

// Each feature joins the world through one of these, which its folder defines.

namespace veer::detail {

class Catalog;

void register_basic(Catalog& catalog);
void register_routes(Catalog& catalog);
void register_tactics(Catalog& catalog);
void register_flock(Catalog& catalog);
void register_formation(Catalog& catalog);
void register_ball(Catalog& catalog);
void register_crowd(Catalog& catalog);
void register_shooter(Catalog& catalog);

}  // namespace veer::detail
