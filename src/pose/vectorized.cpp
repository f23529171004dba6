#include "pose/vectorized.h"

#include <array>
#include <cstddef>
#include <cstring>

// Highway includes this file again for each instruction set. Wider ones than AVX2 gain nothing at these sizes.
#define HWY_DISABLED_TARGETS (HWY_AVX3 | HWY_AVX3_DL | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pose/vectorized.cpp"
#include <hwy/foreach_target.h>

#include <algorithm>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rigscope::vectorized::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Wide = hn::CappedTag<float, lanes>;

/// A normalised lerp is a slerp if its fraction is 1/2 + tan(s a) / (2 tan a), for s = 2 fraction - 1 and half the
/// angle a between the quaternions. That ratio is a continued fraction in tan² a (Wall, "Analytic Theory of Continued
/// Fractions"), of which six terms give a float's precision.
void slerp(const float* from, const float* to, float fraction, std::span<float> out) {
    const Wide tag;
    const auto one = hn::Set(tag, 1);
    const float s = 2 * fraction - 1;
    for (size_t i = 0; i < out.size() / 4; i += hn::Lanes(tag)) {
        const size_t at = i / lanes * 4 * lanes + i % lanes;
        const auto x0 = hn::LoadU(tag, from + at);
        const auto y0 = hn::LoadU(tag, from + at + lanes);
        const auto z0 = hn::LoadU(tag, from + at + 2 * lanes);
        const auto w0 = hn::LoadU(tag, from + at + 3 * lanes);
        const auto dx = hn::LoadU(tag, to + at) - x0;
        const auto dy = hn::LoadU(tag, to + at + lanes) - y0;
        const auto dz = hn::LoadU(tag, to + at + 2 * lanes) - z0;
        const auto dw = hn::LoadU(tag, to + at + 3 * lanes) - w0;
        const auto chord_squared = dx * dx + dy * dy + dz * dz + dw * dw;
        const auto tangent_squared = chord_squared / (hn::Set(tag, 4) - chord_squared);

        auto above = hn::Set(tag, 13);
        auto below = one;
        for (int term = 6; term > 0; --term) {
            const auto k = static_cast<float>(term);
            const auto next =
                hn::MulAdd(hn::Set(tag, k * k - s * s) * tangent_squared, below, hn::Set(tag, 2 * k - 1) * above);
            below = above;
            above = next;
        }
        const auto share = hn::MulAdd(hn::Set(tag, s / 2), below / above, hn::Set(tag, 0.5F));

        const auto x = hn::MulAdd(dx, share, x0);
        const auto y = hn::MulAdd(dy, share, y0);
        const auto z = hn::MulAdd(dz, share, z0);
        const auto w = hn::MulAdd(dw, share, w0);
        const auto scale = one / hn::Sqrt(x * x + y * y + z * z + w * w);
        hn::StoreInterleaved4(x * scale, y * scale, z * scale, w * scale, tag, &out[4 * i]);
    }
}

#if HWY_TARGET == HWY_SCALAR
using Column = glm::vec4;

HWY_INLINE Column load(const float* numbers) {
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

HWY_INLINE Column all(float number) {
    return Column(number);
}

HWY_INLINE Column load(const glm::vec3& vector) {
    return {vector, 0};
}

template <int lane>
HWY_INLINE Column all_of(const Column& column) {
    return Column(column[lane]);
}

HWY_INLINE void store(const Column& column, glm::vec4& out) {
    out = column;
}

HWY_INLINE void store(const Column& column, glm::vec3& out) {
    out = column;
}
#else
using Four = hn::FixedTag<float, 4>;
using Column = hn::Vec<Four>;

HWY_INLINE Column load(const float* numbers) {
    return hn::LoadU(Four(), numbers);
}

HWY_INLINE Column all(float number) {
    return hn::Set(Four(), number);
}

HWY_INLINE Column load(const glm::vec3& vector) {
    const hn::Half<Four> two;
    return hn::Combine(Four(), hn::InsertLane(hn::Zero(two), 0, vector.z), hn::LoadU(two, &vector.x));
}

template <int lane>
HWY_INLINE Column all_of(Column column) {
    return hn::Broadcast<lane>(column);
}

HWY_INLINE void store(Column column, glm::vec4& out) {
    hn::StoreU(column, Four(), &out.x);
}

HWY_INLINE void store(Column column, glm::vec3& out) {
    const hn::Half<Four> two;
    hn::StoreU(hn::LowerHalf(two, column), two, &out.x);
    out.z = hn::GetLane(hn::UpperHalf(two, column));
}
#endif

/// Without an origin or a shear. Comparing bits takes one branch in place of six.
HWY_INLINE bool is_plain(const BoneTransform& transform) {
    static_assert(offsetof(BoneTransform, shear) == offsetof(BoneTransform, origin) + sizeof(glm::vec3));
    const auto bits_at = [&](size_t offset) {
        uint64_t bits = 0;
        std::memcpy(&bits, reinterpret_cast<const char*>(&transform) + offsetof(BoneTransform, origin) + offset,
                    sizeof bits);
        return bits;
    };
    return (bits_at(0) | bits_at(8) | bits_at(16)) == 0;
}

void lerp(const float* from, const float* to, float fraction, std::span<const int> indices, BoneTransform* bones,
          glm::vec3 BoneTransform::* member) {
    HWY_UNROLL(4)
    for (const int bone : indices) {
        const Column start = load(from);
        store(start + (load(to) - start) * all(fraction), bones[bone].*member);
        from += 3;
        to += 3;
    }
}

constexpr int block_size = 64;
/// Each of the nine entries, column by column, for each bone of a block.
using RotationMatrices = std::array<std::array<float, block_size>, 9>;

HWY_INLINE void to_matrices(std::span<const BoneTransform> block, RotationMatrices& matrices) {
    std::array<glm::vec4, block_size> rotations;
    HWY_UNROLL(4)
    for (size_t i = 0; i < block.size(); ++i)
        rotations[i] = to_track_value(block[i].rotation);
    for (size_t i = block.size(); i % lanes != 0; ++i)
        rotations[i] = glm::vec4(0);
    const Wide tag;
    const auto one = hn::Set(tag, 1);
    for (size_t i = 0; i < block.size(); i += hn::Lanes(tag)) {
        auto x = one;
        auto y = one;
        auto z = one;
        auto w = one;
        hn::LoadInterleaved4(tag, &rotations[i].x, x, y, z, w);
        const auto x2 = x + x;
        const auto y2 = y + y;
        const auto z2 = z + z;
        hn::StoreU(one - y * y2 - z * z2, tag, &matrices[0][i]);
        hn::StoreU(x * y2 + w * z2, tag, &matrices[1][i]);
        hn::StoreU(x * z2 - w * y2, tag, &matrices[2][i]);
        hn::StoreU(x * y2 - w * z2, tag, &matrices[3][i]);
        hn::StoreU(one - x * x2 - z * z2, tag, &matrices[4][i]);
        hn::StoreU(y * z2 + w * x2, tag, &matrices[5][i]);
        hn::StoreU(x * z2 + w * y2, tag, &matrices[6][i]);
        hn::StoreU(y * z2 - w * x2, tag, &matrices[7][i]);
        hn::StoreU(one - x * x2 - y * y2, tag, &matrices[8][i]);
    }
}

struct Axes {
    Column x;
    Column y;
    Column z;
};

HWY_INLINE Column times(const Axes& axes, const glm::vec3& vector, Column start) {
    return start + axes.x * all(vector.x) + axes.y * all(vector.y) + axes.z * all(vector.z);
}

HWY_INLINE Axes turned(const Axes& axes, const RotationMatrices& turns, size_t slot) {
    return {axes.x * all(turns[0][slot]) + axes.y * all(turns[1][slot]) + axes.z * all(turns[2][slot]),
            axes.x * all(turns[3][slot]) + axes.y * all(turns[4][slot]) + axes.z * all(turns[5][slot]),
            axes.x * all(turns[6][slot]) + axes.y * all(turns[7][slot]) + axes.z * all(turns[8][slot])};
}

/// A SplitScale, in registers.
struct Split {
    Axes unscaled;
    Column scale;
    Column inherited;
};

HWY_INLINE Split load(const SplitScale& split) {
    const glm::mat3& axes = split.unscaled_axes;
    return {{load(axes[0]), load(axes[1]), load(axes[2])}, load(split.scale), load(split.inherited)};
}

HWY_INLINE void store(const Split& split, SplitScale& out) {
    store(split.unscaled.x, out.unscaled_axes[0]);
    store(split.unscaled.y, out.unscaled_axes[1]);
    store(split.unscaled.z, out.unscaled_axes[2]);
    store(split.scale, out.scale);
    store(split.inherited, out.inherited);
}

/// A bone that does not inherit by the plain product has other axes, but the product's position.
template <bool splits_scales>
HWY_INLINE void multiply(const Skeleton& skeleton, std::span<const BoneTransform> local, int first_bone, int end_bone,
                         WorldPose& world) {
    const Bone* const bones = skeleton.data();
    glm::mat4* const matrices = world.bone_to_world.data();
    glm::vec3* const pivots = world.pivots.data();
    SplitScale* const split_scales = world.split_scales.data();
    const SplitScale above_roots{.unscaled_axes = glm::mat3(world.model_to_world)};
    RotationMatrices turns;
    // The last bone's. It is usually the next one's parent, which then need not wait for memory.
    Column place = all(0);
    Axes axes{place, place, place};
    Split split{axes, place, place};
    for (int bone = first_bone; bone < end_bone; ++bone) {
        const size_t slot = static_cast<size_t>(bone - first_bone) % block_size;
        if (slot == 0)
            to_matrices(local.subspan(bone, std::min(end_bone - bone, block_size)), turns);
        if (const int index = bones[bone].parent; bone == first_bone || index != bone - 1) {
            const glm::mat4& parent = index == none ? world.model_to_world : matrices[index];
            axes = {load(&parent[0].x), load(&parent[1].x), load(&parent[2].x)};
            place = load(&parent[3].x);
            if constexpr (splits_scales)
                split = load(index == none ? above_roots : split_scales[index]);
        }
        const BoneTransform& own = local[bone];
        place = times(axes, own.translation, place);
        store(place, pivots[bone]);
        axes = turned(axes, turns, slot);
        const Axes product = axes;
        if (!is_plain(own)) {
            place = times(axes, own.origin, place);
            axes.z = axes.z + axes.x * all(own.shear.y) + axes.y * all(own.shear.z);
            axes.y = axes.y + axes.x * all(own.shear.x);
        }
        const ScaleInheritance inheritance = splits_scales ? bones[bone].inheritance : ScaleInheritance::Product;
        if (inheritance == ScaleInheritance::Product) {
            axes = {axes.x * all(own.scale.x), axes.y * all(own.scale.y), axes.z * all(own.scale.z)};
            split = {product, load(&own.scale.x), all(1)};
        } else {
            const Column inherited = inheritance == ScaleInheritance::PerComponent ? split.scale : split.inherited;
            split = {turned(split.unscaled, turns, slot), inherited * load(&own.scale.x), inherited};
            axes = {split.unscaled.x * all_of<0>(split.scale), split.unscaled.y * all_of<1>(split.scale),
                    split.unscaled.z * all_of<2>(split.scale)};
        }
        if constexpr (splits_scales)
            store(split, split_scales[bone]);
        store(axes.x, matrices[bone][0]);
        store(axes.y, matrices[bone][1]);
        store(axes.z, matrices[bone][2]);
        store(place, matrices[bone][3]);
    }
}

void multiply_down(const Skeleton& skeleton, std::span<const BoneTransform> local, int first_bone, int end_bone,
                   WorldPose& world) {
    if (world.split_scales.empty())
        multiply<false>(skeleton, local, first_bone, end_bone, world);
    else
        multiply<true>(skeleton, local, first_bone, end_bone, world);
}

} // namespace rigscope::vectorized::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigscope::vectorized {

HWY_EXPORT(lerp);
HWY_EXPORT(slerp);
HWY_EXPORT(multiply_down);

void lerp(const float* from, const float* to, float fraction, std::span<const int> indices, BoneTransform* bones,
          glm::vec3 BoneTransform::* member) {
    HWY_DYNAMIC_DISPATCH(lerp)(from, to, fraction, indices, bones, member);
}

void slerp(const float* from, const float* to, float fraction, std::span<float> out) {
    HWY_DYNAMIC_DISPATCH(slerp)(from, to, fraction, out);
}

void multiply_down(const Skeleton& skeleton, std::span<const BoneTransform> local, int first_bone, int end_bone,
                   WorldPose& world) {
    HWY_DYNAMIC_DISPATCH(multiply_down)(skeleton, local, first_bone, end_bone, world);
}

} // namespace rigscope::vectorized
#endif
