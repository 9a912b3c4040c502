#pragma once

// The funnel algorithm (Lee and Preparata, 1984), on a tree of posts, so that a funnel is three numbers and a
// search can branch by copying them.

#include "features/routes/planner/buffer.hpp"

namespace veer::detail::planner {

/// The shortest ways to both ends of a gate, which part at `apex`. All three are posts.
struct Funnel {
    Index left = 0;
    Index right = 0;
    Index apex = 0;
};

class Posts {
public:
    struct Post {
        Point at;
        double distance = 0;  ///< Along the way from the start.
        Index parent = none;  ///< The corner before it on that way.
        Index tag = 0;        ///< The caller's own.
    };

    const Post& operator[](Index post) const { return posts_[post]; }
    Index size() const { return static_cast<Index>(posts_.size()); }
    /// Forgets all but the first `count`.
    void keep(Index count) { posts_.keep(count); }

    Funnel start(Point at, double distance = 0, Index tag = 0) {
        posts_.push({at, distance, none, tag});
        return {size() - 1, size() - 1, size() - 1};
    }

    /// Makes `parent` the corner before `post`.
    void hang(Index post, Index parent) {
        posts_[post].parent = parent;
        posts_[post].distance = posts_[parent].distance + span_of(posts_[parent].at, posts_[post].at);
    }

    /// The last corner on the way to `p`, which lies beyond the gate.
    Index last_corner(const Funnel& funnel, const Point& p) const {
        const Index corner = wrapped<1>(funnel.left, funnel.apex, p);
        return corner != funnel.apex ? corner : wrapped<-1>(funnel.right, funnel.apex, p);
    }

    /// Moves the gate's left end to `p`.
    void add_left(Funnel& funnel, const Point& p, Index tag = 0) {
        Index corner = wrapped<1>(funnel.left, funnel.apex, p);
        if (corner == funnel.apex) corner = funnel.apex = wrapped<-1>(funnel.right, funnel.apex, p);
        funnel.left = add(corner, p, tag);
    }

    void add_right(Funnel& funnel, const Point& p, Index tag = 0) {
        Index corner = wrapped<-1>(funnel.right, funnel.apex, p);
        if (corner == funnel.apex) corner = funnel.apex = wrapped<1>(funnel.left, funnel.apex, p);
        funnel.right = add(corner, p, tag);
    }

    double distance_to(const Funnel& funnel, const Point& p) const {
        const Post& corner = posts_[last_corner(funnel, p)];
        return corner.distance + span_of(corner.at, p);
    }

private:
    /// The last post from `apex` to `tip` round which the way to `p` turns: left if Turn is 1, else right.
    template <int Turn>
    Index wrapped(Index tip, Index apex, const Point& p) const {
        while (tip != apex) {
            const Post& post = posts_[tip];
            if (cross(post.at - posts_[post.parent].at, p - post.at) * Turn > 0) break;
            tip = post.parent;
        }
        return tip;
    }

    Index add(Index corner, const Point& p, Index tag) {
        posts_.push({p, posts_[corner].distance + span_of(posts_[corner].at, p), corner, tag});
        return size() - 1;
    }

    Buffer<Post, 16> posts_;
};

}  // namespace veer::detail::planner
