#include "box2d/adapter.h"

#include <box2d/box2d.h>
#include <cassert>
#include <new>

static_assert(SK_B2_MOST_POINTS <= b2_maxPolygonVertices, "Box2D must take every polygon");

namespace
{

const int VELOCITY_ITERATIONS = 8, POSITION_ITERATIONS = 3;

b2Vec2 vector_of(const float point[2])
{
    return {point[0], point[1]};
}

b2Vec2 vector_of(double x, double y)
{
    return {static_cast<float>(x), static_cast<float>(y)};
}

void fill_polygon(b2PolygonShape &polygon, const sk_b2_shape &shape)
{
    assert(shape.point_count >= 3 && shape.point_count <= SK_B2_MOST_POINTS);
    polygon.m_count = shape.point_count;
    for (int i = 0; i < shape.point_count; i++) {
        b2Vec2 from = vector_of(shape.points[i]),
               to = vector_of(shape.points[(i + 1) % shape.point_count]);
        polygon.m_vertices[i] = from;
        polygon.m_normals[i] = b2Cross(to - from, 1);
        polygon.m_normals[i].Normalize();
        polygon.m_centroid += (1.0F / static_cast<float>(shape.point_count)) * from;
    }
}

/* With no density, which keeps Box2D from working out a mass. */
b2Fixture *create_fixture(b2Body *body, const sk_b2_shape &shape)
{
    b2CircleShape circle;
    b2EdgeShape edge;
    b2PolygonShape polygon;
    b2FixtureDef definition;
    definition.friction = shape.friction;
    definition.restitution = shape.restitution;
    if (shape.point_count == SK_B2_CIRCLE) {
        circle.m_radius = shape.radius;
        definition.shape = &circle;
    } else if (shape.point_count == SK_B2_EDGE) {
        edge.SetOneSided(vector_of(shape.ghosts[0]), vector_of(shape.points[0]),
                         vector_of(shape.points[1]), vector_of(shape.ghosts[1]));
        definition.shape = &edge;
    } else {
        fill_polygon(polygon, shape);
        definition.shape = &polygon;
    }
    return body->CreateFixture(&definition);
}

/* Box2D lets a body sleep on when a static fixture appears inside it. */
class Waker : public b2QueryCallback
{
  public:
    explicit Waker(b2Fixture *fixture) : added(fixture)
    {
    }

    bool ReportFixture(b2Fixture *other) override
    {
        b2Body *body = other->GetBody();
        if (body->GetType() == b2_dynamicBody && !body->IsAwake() &&
            b2TestOverlap(added->GetShape(), 0, other->GetShape(), 0,
                          added->GetBody()->GetTransform(), body->GetTransform()))
            body->SetAwake(true);
        return true;
    }

  private:
    b2Fixture *added;
};

class CrowdCounter : public b2QueryCallback
{
  public:
    explicit CrowdCounter(float least_perimeter) : least(least_perimeter)
    {
    }

    bool ReportFixture(b2Fixture *other) override
    {
        const b2Body *body = other->GetBody();
        count += body->GetType() == b2_dynamicBody && other == body->GetFixtureList() &&
                 other->GetAABB(0).GetPerimeter() >= least;
        return true;
    }

    size_t Count() const
    {
        return count;
    }

  private:
    float least;
    size_t count = 0;
};

void store(b2Vec2 vector, double point[2])
{
    point[0] = vector.x;
    point[1] = vector.y;
}

skerry_fixture describe(const b2Body &body, const b2Shape &shape)
{
    skerry_fixture seen = {};
    auto add = [&](b2Vec2 point) {
        store(body.GetWorldPoint(point), seen.points[seen.point_count++]);
    };
    seen.is_static = body.GetType() == b2_staticBody;
    seen.is_awake = body.IsAwake();
    if (shape.GetType() == b2Shape::e_circle) {
        add(static_cast<const b2CircleShape &>(shape).m_p);
        seen.radius = shape.m_radius;
    } else if (shape.GetType() == b2Shape::e_edge) {
        const auto &edge = static_cast<const b2EdgeShape &>(shape);
        add(edge.m_vertex1);
        add(edge.m_vertex2);
        store(body.GetWorldPoint(edge.m_vertex0), seen.ghosts[0]);
        store(body.GetWorldPoint(edge.m_vertex3), seen.ghosts[1]);
    } else if (shape.GetType() == b2Shape::e_polygon) {
        const auto &polygon = static_cast<const b2PolygonShape &>(shape);
        for (int i = 0; i < polygon.m_count && i < SK_B2_MOST_POINTS; i++)
            add(polygon.m_vertices[i]);
    }
    return seen;
}

void visit_fixtures(const b2Body &body, const skerry_physics_visitor &visitor, bool with_sensors)
{
    for (const b2Fixture *fixture = body.GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        skerry_fixture seen = describe(body, *fixture->GetShape());
        if (seen.point_count && (with_sensors || !fixture->IsSensor()))
            visitor.fixture(visitor.user, &seen);
    }
}

void visit_points(const b2Contact &contact, const skerry_physics_visitor &visitor)
{
    b2WorldManifold manifold;
    contact.GetWorldManifold(&manifold);
    for (int i = 0; contact.IsTouching() && i < contact.GetManifold()->pointCount; i++) {
        double point[2], normal[2];
        store(manifold.points[i], point);
        store(manifold.normal, normal);
        visitor.contact(visitor.user, point, normal);
    }
}

class Finder : public b2QueryCallback
{
  public:
    Finder(sk_b2_near_fn *function, void *context) : show(function), user(context)
    {
    }

    bool ReportFixture(b2Fixture *fixture) override
    {
        b2Body *body = fixture->GetBody();
        if (body->GetType() == b2_staticBody || fixture->IsSensor())
            return true;
        skerry_fixture seen = describe(*body, *fixture->GetShape());
        if (seen.point_count && seen.point_count != SK_B2_EDGE)
            show(user, body, &seen);
        return true;
    }

  private:
    sk_b2_near_fn *show;
    void *user;
};

} // namespace

b2World *sk_b2_create_world(float gravity)
{
    return new (std::nothrow) b2World({0, gravity});
}

void sk_b2_destroy_world(b2World *world)
{
    delete world;
}

bool sk_b2_is_locked(const b2World *world)
{
    return world->IsLocked();
}

void sk_b2_step(b2World *world, float seconds)
{
    world->Step(seconds, VELOCITY_ITERATIONS, POSITION_ITERATIONS);
}

float sk_b2_get_gravity(const b2World *world)
{
    return world->GetGravity().y;
}

void sk_b2_set_gravity(b2World *world, float gravity)
{
    world->SetGravity({0, gravity});
}

void sk_b2_visit(const b2World *world, const skerry_physics_visitor *visitor)
{
    for (const b2Body *body = world->GetBodyList(); visitor->fixture && body;
         body = body->GetNext())
        visit_fixtures(*body, *visitor, true);
    for (const b2Contact *contact = world->GetContactList(); visitor->contact && contact;
         contact = contact->GetNext())
        visit_points(*contact, *visitor);
}

skerry_physics_counts sk_b2_count(const b2World *world)
{
    skerry_physics_counts counts = {static_cast<size_t>(world->GetBodyCount()), 0, 0};
    for (const b2Body *body = world->GetBodyList(); body; body = body->GetNext())
        for (const b2Fixture *fixture = body->GetFixtureList(); fixture;
             fixture = fixture->GetNext())
            counts.fixtures++;
    for (const b2Contact *contact = world->GetContactList(); contact; contact = contact->GetNext())
        counts.contacts += contact->IsTouching();
    return counts;
}

b2Body *sk_b2_create_static(b2World *world, float x, float y)
{
    b2BodyDef definition;
    definition.position.Set(x, y);
    return world->CreateBody(&definition);
}

b2Body *sk_b2_create_dynamic(b2World *world, const skerry_motion *motion, const sk_b2_shape *shapes,
                             size_t count, sk_b2_mass mass, bool bullet)
{
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = vector_of(motion->x, motion->y);
    definition.angle = static_cast<float>(motion->angle);
    definition.bullet = bullet;
    b2Body *body = world->CreateBody(&definition);
    for (size_t i = 0; i < count; i++)
        create_fixture(body, shapes[i])->SetDensity(mass.density);
    b2MassData data = {mass.mass, {0, 0}, mass.inertia};
    body->SetMassData(&data);
    sk_b2_set_motion(body, motion);
    return body;
}

void sk_b2_destroy_body(b2Body *body)
{
    body->GetWorld()->DestroyBody(body);
}

skerry_motion sk_b2_get_motion(const b2Body *body)
{
    const b2Vec2 &place = body->GetPosition(), &speed = body->GetLinearVelocity();
    return {place.x,        place.y, body->GetAngle(), speed.x, speed.y, body->GetAngularVelocity(),
            body->IsAwake()};
}

void sk_b2_set_motion(b2Body *body, const skerry_motion *motion)
{
    b2Vec2 place = vector_of(motion->x, motion->y);
    auto angle = static_cast<float>(motion->angle);
    if (place != body->GetPosition() || angle != body->GetAngle())
        body->SetTransform(place, angle);
    body->SetLinearVelocity(vector_of(motion->vx, motion->vy));
    body->SetAngularVelocity(static_cast<float>(motion->spin));
    body->SetAwake(motion->awake);
}

b2Body *sk_b2_next_moving(b2World *world, b2Body *body)
{
    body = body ? body->GetNext() : world->GetBodyList();
    while (body && (body->GetType() == b2_staticBody || !body->IsEnabled()))
        body = body->GetNext();
    return body;
}

sk_b2_inertia sk_b2_get_inertia(const b2Body *body)
{
    float mass = body->GetMass();
    sk_b2_inertia state = {sk_b2_get_motion(body), mass,
                           body->GetInertia() - mass * body->GetLocalCenter().LengthSquared()};
    state.centre.x = body->GetWorldCenter().x;
    state.centre.y = body->GetWorldCenter().y;
    return state;
}

void sk_b2_visit_solids(const b2Body *body, const skerry_physics_visitor *visitor)
{
    visit_fixtures(*body, *visitor, false);
}

void sk_b2_nudge(b2Body *body, float vx, float vy, float spin)
{
    body->ApplyLinearImpulseToCenter(body->GetMass() * b2Vec2(vx, vy), true);
    body->ApplyAngularImpulse(static_cast<float>(sk_b2_get_inertia(body).inertia) * spin, true);
}

void sk_b2_apply_force(b2Body *body, float x, float y, float torque)
{
    body->ApplyForceToCenter({x, y}, false);
    body->ApplyTorque(torque, false);
}

void sk_b2_visit_near(b2World *world, float x, float y, float reach, sk_b2_near_fn *show,
                      void *user)
{
    Finder finder(show, user);
    world->QueryAABB(&finder, {{x - reach, y - reach}, {x + reach, y + reach}});
}

skerry_body_options sk_b2_get_make(const b2Body *body)
{
    const b2Fixture *fixture = body->GetFixtureList();
    skerry_body_options make = {};
    make.density = fixture->GetDensity();
    make.friction = fixture->GetFriction();
    make.restitution = fixture->GetRestitution();
    make.bullet = body->IsBullet();
    return make;
}

size_t sk_b2_count_crowd(const b2World *world, float x, float y, float half_width,
                         float half_height)
{
    b2Vec2 centre = {x, y}, reach = {half_width + b2_aabbExtension, half_height + b2_aabbExtension};
    /* Beside the margin, the sizes of very small bodies make no difference. */
    CrowdCounter counter(2 * (half_width + half_height) - 4 * b2_aabbExtension);
    world->QueryAABB(&counter, {centre - reach, centre + reach});
    return counter.Count();
}

b2Fixture *sk_b2_add_fixture(b2Body *body, const sk_b2_shape *shape)
{
    b2Fixture *fixture = create_fixture(body, *shape);
    b2AABB box;
    fixture->GetShape()->ComputeAABB(&box, body->GetTransform(), 0);
    Waker waker(fixture);
    body->GetWorld()->QueryAABB(&waker, box);
    return fixture;
}

void sk_b2_destroy_fixture(b2Fixture *fixture)
{
    fixture->GetBody()->DestroyFixture(fixture);
}

void sk_b2_move_ghosts(b2Fixture *edge, const sk_b2_shape *shape)
{
    assert(edge->GetType() == b2Shape::e_edge);
    auto *own = static_cast<b2EdgeShape *>(edge->GetShape());
    own->m_vertex0 = vector_of(shape->ghosts[0]);
    own->m_vertex3 = vector_of(shape->ghosts[1]);
}
