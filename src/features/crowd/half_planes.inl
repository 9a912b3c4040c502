// The two programmes over half-planes of velocity. See rules.inl for how this file is included.

/// `v`, shortened to `max_length` if it is longer.
template <class V>
inline V shortened(const V& v, const typename V::Scalar& max_length) {
    using N = typename V::Scalar;
    const N square = dot(v, v);
    const Truth<V> longer = max_length * max_length < square;
    if (!any(longer)) return v;
    return v * select(longer, max_length / sqrt(square), N(1));
}

/// The velocities v with dot(normal, v) >= bound. The normal is a unit vector.
template <class V>
struct HalfPlane {
    V normal;
    typename V::Scalar bound;
};

inline constexpr std::uint32_t max_half_planes = crowd::max_neighbors + crowd::max_walls;

/// Half-planes that may be left at a price. In a jam they often have no point in common; a penalty always
/// has a minimum, which moves smoothly, and costs the same to find in every lane.
template <class V>
class Preferences {
    using N = typename V::Scalar;

public:
    /// A weight of 0 has no effect.
    void add(const HalfPlane<V>& plane, const N& weight) {
        planes_[count_] = plane;
        weights_[count_++] = weight;
    }

    /// Approaches the minimum of |v - wanted|^2 + sum(weight * violation^2) by Newton's method.
    V best(const V& wanted) const {
        V velocity = wanted;
        for (int step = 0; step < crowd::newton_steps; ++step) {
            velocity = minimum_around(velocity, wanted);
        }
        return velocity;
    }

private:
    /// The minimum of the quadratic that holds at `velocity`.
    V minimum_around(const V& velocity, const V& wanted) const {
        N xx = 1;
        N xy = 0;
        N yy = 1;
        V pull = wanted;
        for (std::uint32_t i = 0; i < count_; ++i) {
            const HalfPlane<V>& plane = planes_[i];
            V weighted = plane.normal * only_if(dot(plane.normal, velocity) < plane.bound, weights_[i]);
            xx = xx + weighted.x * plane.normal.x;
            xy = xy + weighted.x * plane.normal.y;
            yy = yy + weighted.y * plane.normal.y;
            pull = pull + weighted * plane.bound;
        }
        return V{yy * pull.x - xy * pull.y, xx * pull.y - xy * pull.x} * (N(1) / (xx * yy - xy * xy));
    }

    HalfPlane<V> planes_[max_half_planes];
    N weights_[max_half_planes];
    std::uint32_t count_ = 0;
};

/// Half-planes that must hold. Each contains zero, so that together they always can.
template <class V>
class Guards {
    using N = typename V::Scalar;

public:
    /// Where `applies`, the agent may move against `normal` no faster than `allowed`.
    void add(const V& normal, const N& allowed, const Truth<V>& applies) {
        planes_[count_] = {{only_if(applies, normal.x), only_if(applies, normal.y)},
                           only_if(applies, N(0) - allowed)};
        count_ += any(applies) ? 1 : 0;
    }

    /// The point nearest to `wanted` in all of them, which is never faster than `wanted`. When one more
    /// half-plane excludes the answer so far, the new answer lies on its edge (Seidel, 1991).
    V nearest(const V& wanted) const {
        V velocity = wanted;
        for (std::uint32_t i = 0; i < count_; ++i) {
            const Truth<V> excluded = dot(planes_[i].normal, velocity) < planes_[i].bound;
            if (any(excluded)) velocity = select(excluded, nearest_on_edge(i, wanted), velocity);
        }
        return velocity;
    }

private:
    /// The best point on the edge of one half-plane that lies in all before it.
    V nearest_on_edge(std::uint32_t edge, const V& wanted) const {
        V foot = planes_[edge].normal * planes_[edge].bound;
        V along = perpendicular(planes_[edge].normal);
        const N parallel = 1e-5F;
        N first = -crowd::max_coordinate;
        N last = crowd::max_coordinate;
        for (std::uint32_t i = 0; i < edge; ++i) {
            const N slope = dot(planes_[i].normal, along);
            const Truth<V> crosses = parallel < abs(slope);
            const N crossing =
                (planes_[i].bound - dot(planes_[i].normal, foot)) / select(crosses, slope, N(1));
            first = select(crosses && N(0) < slope, max(first, crossing), first);
            last = select(crosses && slope < N(0), min(last, crossing), last);
        }
        // Only rounding can leave the edge empty.
        return select(last < first, V{0, 0}, foot + along * min(max(dot(wanted, along), first), last));
    }

    HalfPlane<V> planes_[max_half_planes];
    std::uint32_t count_ = 0;
};
