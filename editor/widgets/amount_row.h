/* A title and a number, which may be left to the program. */
#ifndef EDITOR_WIDGETS_AMOUNT_ROW_H
#define EDITOR_WIDGETS_AMOUNT_ROW_H

#include "widgets/widgets.h"

/* While its "value" is 0 it shows "usual". If it "is-optional", a button sets it back to 0. The
 * other properties are "least", "most", "step", "digits" and "unit". */
G_DECLARE_FINAL_TYPE(EdAmountRow, ed_amount_row, ED, AMOUNT_ROW, AdwActionRow)

#endif
