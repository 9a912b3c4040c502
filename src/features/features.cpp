#include "features/features.hpp"

#include "world/catalog.hpp"

namespace veer::detail {

// Behaviors are summed, and systems run, in this order: a change alters simulation bits.
const std::shared_ptr<const Catalog>& standard_catalog() {
    static const std::shared_ptr<const Catalog> standard = [] {
        auto catalog = std::make_shared<Catalog>();
        register_world(*catalog);
        register_basic(*catalog);
#ifndef VEER_NO_ROUTES
        register_routes(*catalog);
#endif
#ifndef VEER_NO_TACTICS
        register_tactics(*catalog);
#endif
#ifndef VEER_NO_FLOCK
        register_flock(*catalog);
#endif
#ifndef VEER_NO_FORMATION
        register_formation(*catalog);
#endif
#ifndef VEER_NO_BALL
        register_ball(*catalog);
#endif
#ifndef VEER_NO_CROWD
        register_crowd(*catalog);
#endif
#ifndef VEER_NO_SHOOTER
        register_shooter(*catalog);
#endif
        return catalog;
    }();
    return standard;
}

}  // namespace veer::detail
