#include "sprite.vert"
