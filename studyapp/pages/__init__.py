"""Every page, by audience. A module holds one screen's views, and their routes below them."""
