int days_in(int year);
