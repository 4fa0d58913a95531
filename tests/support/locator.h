/* How the window tests ask the editor where a control is. */
#ifndef TESTS_LOCATOR_H
#define TESTS_LOCATOR_H

#define LOCATOR_NAME "org.skerry.Editor"
#define LOCATOR_PATH "/org/skerry/Locator"
#define LOCATOR_INTERFACE "org.skerry.Locator"

/* Its box on the screen, its text, and whether it can be used. */
#define LOCATOR_ANSWER "((iiii)sb)"

#endif
