#include "scans.h"

enum { SIDE = 40, SLICES = 20 };

static int16_t phantom_at(int x, int y, int z)
{
    double radius = sqrt(pow(x - 20, 2) + pow(y - 20, 2) + pow(2 * z - 20, 2));
    if ((radius > 2.5 && radius < 8) || (z == 10 && x == 32 && abs(y - 20) == 2))
        return 1000;
    return (int16_t)(radius < 16.8 ? 30 : radius < 17 ? -300 : -1000);
}

/* It has some noise, or its few values would be taken for labels. */
const char *write_phantom(void)
{
    int16_t *samples = test_memory(sizeof(int16_t[SLICES][SIDE][SIDE]));
    for (int i = 0; i < SLICES * SIDE * SIDE; i++)
        samples[i] = (int16_t)(phantom_at(i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE) - i % 11);
    write_text("ct.nrrd", "NRRD0004\ntype: short\ndimension: 3\nsizes: 40 40 20\nspace: LPS\n"
                          "space directions: (1,0,0) (0,1,0) (0,0,2)\nencoding: raw\n"
                          "endian: " HOST_ENDIAN "\n\n");
    return append_bytes("ct.nrrd", samples, sizeof(int16_t[SLICES][SIDE][SIDE]));
}

const char *write_organs(void)
{
    uint8_t samples[4 * 4 * 6][2] = {{0}};
    for (size_t i = 0; i < SK_COUNT(samples); i++) {
        size_t x = i % 6, y = i / 6 % 4, z = i / 6 / 4;
        if (x % 5 && y % 3 && z % 3)
            memcpy(samples[i], (uint8_t[]){x < 3 ? 1 : 2, 1}, 2);
    }
    write_text("organs.seg.nrrd",
               "NRRD0004\ntype: uchar\ndimension: 4\nsizes: 2 6 4 4\nspace: LPS\nencoding: raw\n"
               "kinds: list domain domain domain\nspace directions: none (1,0,0) (0,1,0) (0,0,1)\n"
               "Segment0_Name:=liver\nSegment0_Layer:=0\nSegment0_LabelValue:=1\n"
               "Segment0_Color:=1 0 0\n"
               "Segment1_Name:=lung\nSegment1_Layer:=0\nSegment1_LabelValue:=2\n"
               "Segment1_Color:=0 1 0\n"
               "Segment2_Name:=body, whole\nSegment2_Layer:=1\nSegment2_LabelValue:=1\n"
               "Segment2_Color:=0 0 1\n\n");
    return append_bytes("organs.seg.nrrd", samples, sizeof samples);
}
