"""What the pages of every feature share: menus, forms, paging, downloads, charts, the heatmap."""
