"""From the pixels or the shapes of one page to its figures. `reader.py` runs the stages.

| Stage      | Modules                          | Gives                                           |
|------------|----------------------------------|-------------------------------------------------|
| Background | `background`, `panels`           | The likely backgrounds, and the panels on them  |
| Marks      | `tracing`, `painting`, `sketch`  | The contours of what stands out from those      |
| Layout     | `layout`                         | Groups of marks that may each be a figure       |
| Readings   | `silhouette`, `pieces/`          | A straight outline, or pieces under a homography|
| Judge      | `judge`                          | Whether a reading accounts for the picture      |

Coordinates are the page's own, with y negated, so that y points up. A unit is the leg of the small
triangle, at the size of the figure in question.
"""
